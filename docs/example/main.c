#include "board.h"

struct channel {
  uint8_t number;
  uint32_t period;
  uint8_t gain;
};

static const struct channel channels[] = {{0, 100, 1}, {3, 2000, 8}};
static uint8_t job_memory[64];

static void send_reading(const struct channel *channel, uint64_t uptime) {
  struct report report = {.sensor = channel->number};
  adc_read(channel->number, &report.millivolts);
  if (report.millivolts < 1800)
    halt("low supply");
  log_line("sent at %lu ms\n", uptime);
  radio_send(&report, ROUND_UP(sizeof report, 12));
}

int main(void) {
  struct dma_job *job = (struct dma_job *)job_memory;
  job->length = sizeof(struct report);
  for (uint64_t uptime = 0;; ++uptime)
    send_reading(&channels[uptime % 2], uptime);
}

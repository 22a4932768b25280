#ifndef RADIO_H
#define RADIO_H

#include <stdint.h>

#pragma pack(push, 1)
struct radio_header {
  uint8_t length;
  uint16_t address;
};

#endif

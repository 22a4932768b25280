//===- Channel.h - Messages between attrlint and its workers --------------===//

#ifndef ATTRLINT_LIB_PROJECT_CHANNEL_H
#define ATTRLINT_LIB_PROJECT_CHANNEL_H

#include "attrlint/Core/Encoding.h"

namespace attrlint {

/// One end of a socket, which it does not own.
class Channel {
public:
  explicit Channel(int Descriptor) : Descriptor(Descriptor) {}

  /// If the other end is gone, the next receive() tells.
  template <typename T> void send(const T &Message) const {
    sendBytes(Encoder().encode(Message));
  }
  /// Nothing if the other end is gone.
  template <typename T> std::optional<T> receive() const {
    std::optional<std::string> Bytes = receiveBytes();
    return Bytes ? std::optional(Decoder().decode<T>(*Bytes)) : std::nullopt;
  }

private:
  void sendBytes(StringRef Bytes) const;
  std::optional<std::string> receiveBytes() const;

  int Descriptor;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_PROJECT_CHANNEL_H

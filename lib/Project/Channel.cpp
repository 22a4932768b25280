//===- Channel.cpp - Messages between attrlint and its workers ------------===//

#include "Channel.h"
#include "llvm/Support/Errno.h"
#include <sys/socket.h>

namespace attrlint {

/// Calls Transfer, which is ::send or ::recv, until Size bytes have passed.
template <typename TransferT, typename ByteT>
static bool transferAll(TransferT Transfer, int Descriptor, ByteT *Bytes,
                        size_t Size) {
  for (size_t Done = 0; Done != Size;) {
    ssize_t Count = llvm::sys::RetryAfterSignal(
        -1, Transfer, Descriptor, Bytes + Done, Size - Done, MSG_NOSIGNAL);
    if (Count <= 0)
      return false;
    Done += Count;
  }
  return true;
}

void Channel::sendBytes(StringRef Bytes) const {
  uint64_t Size = Bytes.size();
  if (transferAll(::send, Descriptor, reinterpret_cast<const char *>(&Size),
                  sizeof(Size)))
    transferAll(::send, Descriptor, Bytes.begin(), Size);
}

std::optional<std::string> Channel::receiveBytes() const {
  uint64_t Size = 0;
  if (!transferAll(::recv, Descriptor, reinterpret_cast<char *>(&Size),
                   sizeof(Size)))
    return std::nullopt;
  std::string Bytes(Size, '\0');
  if (!transferAll(::recv, Descriptor, Bytes.data(), Size))
    return std::nullopt;
  return Bytes;
}

} // namespace attrlint

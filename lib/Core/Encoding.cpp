//===- Encoding.cpp - Plain values as bytes, and back ---------------------===//

#include "attrlint/Core/Encoding.h"
#include "attrlint/Core/Paths.h"
#include "llvm/Support/LEB128.h"

namespace attrlint {

void Encoder::writeNumber(uint64_t Number) {
  std::array<uint8_t, 10> Digits;
  Bytes.append(reinterpret_cast<const char *>(Digits.data()),
               llvm::encodeULEB128(Number, Digits.data()));
}

void Encoder::writeText(StringRef Text) {
  writeNumber(Text.size());
  Bytes += Text;
}

uint64_t Encoder::share(std::string Value) {
  // Zero stands for nothing, and hash tables reserve the highest numbers.
  uint64_t Id = (digestOf(Value) >> 1) | 1;
  Pool[Id] = std::move(Value);
  return Id;
}

void Encoder::write(const SourceFile &File) {
  writeText(relativeTo(Root, File.Path));
  writeNumber(File.Digest);
}

uint64_t Decoder::readNumber() {
  unsigned Size = 0;
  uint64_t Number =
      llvm::decodeULEB128(Rest.bytes_begin(), &Size, Rest.bytes_end());
  Rest = Rest.substr(Size);
  return Number;
}

StringRef Decoder::readText() {
  uint64_t Size = readNumber();
  StringRef Text = Rest.take_front(Size);
  Rest = Rest.substr(Size);
  return Text;
}

void Decoder::read(SourceFile &File) {
  File.Path = anchoredAt(Root, readText());
  File.Digest = readNumber();
}

} // namespace attrlint

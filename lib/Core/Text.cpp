//===- Text.cpp - Words and lines -----------------------------------------===//

#include "attrlint/Core/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace attrlint {

std::string asUtf8(StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

std::string counted(uint64_t Count, StringRef Noun) {
  return format("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

StringRef nearestWord(StringRef Word, ArrayRef<StringRef> Candidates) {
  StringRef Nearest;
  size_t Least = (Word.size() / 3) + 1;
  for (StringRef Candidate : Candidates) {
    if (size_t Distance = Word.edit_distance_insensitive(Candidate);
        Distance < Least) {
      Least = Distance;
      Nearest = Candidate;
    }
  }
  return Nearest;
}

std::string didYouMean(StringRef Word, ArrayRef<StringRef> Candidates) {
  StringRef Nearest = nearestWord(Word, Candidates);
  return Nearest.empty() ? "" : format("; did you mean '{0}'?", Nearest);
}

size_t findWord(StringRef Text, StringRef Word) {
  auto IsInWord = [&](size_t Index) {
    return Index < Text.size() &&
           (llvm::isAlnum(Text[Index]) || Text[Index] == '_');
  };
  size_t At = Text.find(Word);
  while (At != StringRef::npos &&
         (IsInWord(At - 1) || IsInWord(At + Word.size())))
    At = Text.find(Word, At + 1);
  return At;
}

size_t startOfLine(StringRef Text, size_t Offset) {
  return Text.take_front(Offset).find_last_of("\r\n") + 1;
}

} // namespace attrlint

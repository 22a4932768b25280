//===- Finding.cpp - What a check reports ---------------------------------===//

#include "attrlint/Core/Finding.h"

namespace attrlint {

constexpr size_t StepsAtEachEnd = 4;

void Chain::shorten() {
  if (Steps.size() > 2 * StepsAtEachEnd) {
    Steps.erase(Steps.begin() + StepsAtEachEnd);
    HasGap = true;
  }
}

Chain &Chain::prepend(Note Step) {
  Steps.insert(Steps.begin(), Shared(std::move(Step)));
  shorten();
  return *this;
}

Chain &Chain::append(Note Step) {
  Steps.emplace_back(std::move(Step));
  shorten();
  return *this;
}

std::vector<Note> Chain::steps() const {
  std::vector<Note> Result;
  for (const Shared<Note> &Step : Steps)
    Result.push_back(*Step);
  if (HasGap)
    Result[StepsAtEachEnd].Message.insert(0, "after more calls, ");
  return Result;
}

Finding &Finding::note(Location Where, std::string Text) {
  if (Where)
    Notes.push_back({std::move(Where), std::move(Text)});
  return *this;
}

Finding &Finding::note(const Chain &Story) {
  for (Note &Step : Story.steps())
    note(Step.At, std::move(Step.Message));
  return *this;
}

Finding &Finding::offer(FixOrRefusal Offer) {
  if (const Note *Refusal = std::get_if<Note>(&Offer))
    return note(Refusal->At ? Refusal->At : At, "no fix: " + Refusal->Message);
  Remedy = std::get<Fix>(std::move(Offer));
  llvm::sort(Remedy->Edits);
  Remedy->Edits.erase(llvm::unique(Remedy->Edits), Remedy->Edits.end());
  return *this;
}

std::string applyEdits(StringRef Content, ArrayRef<Edit> Edits, size_t Start) {
  std::string Result;
  size_t Copied = 0;
  for (const Edit &E : Edits) {
    Result += Content.slice(Copied, E.At.Offset - Start);
    Result += E.Text;
    Copied = E.At.Offset - Start + E.Length;
  }
  Result += Content.substr(Copied);
  return Result;
}

StringRef nameOf(FixLevel Level) {
  switch (Level) {
  case FixLevel::Safe:
    return "safe";
  case FixLevel::Unsafe:
    return "unsafe";
  case FixLevel::Suggestion:
    return "suggestion";
  }
  llvm_unreachable("covered switch");
}

StringRef nameOf(Severity Kind) {
  return Kind == Severity::Defect ? "defect" : "advice";
}

std::string describe(const Fix &Remedy) {
  return format("{0}{1}: {2}", nameOf(Remedy.Level),
                Remedy.Level == FixLevel::Suggestion ? "" : " fix",
                Remedy.Title);
}

} // namespace attrlint

//===- FormatMismatch.cpp - attr-format-mismatch --------------------------===//
//
// Finds calls that are wrong for the format that their callee turns out to
// take. WrongAttributes finds a `format` that contradicts its function, and
// FormatArg does the same for `format_arg`. Facts.h lists what they all go by.
//
//===----------------------------------------------------------------------===//

#include "Inspection.h"
#include "Mismatches.h"
#include "Wrappers.h"

namespace attrlint {

using checks::FormatMismatch;

/// How Callee uses the argument that Problem is about, if it does as supposed.
static std::optional<Wrappers::Use> matchingUse(const CallProblem &Problem,
                                                const FunctionRef &Callee,
                                                ArrayRef<FormatUse> Declared,
                                                Program &Linked) {
  auto Uses = Linked.get<Wrappers>().usesOf(Callee, Declared);
  llvm::erase_if(Uses, [](const FormatUse &Use) { return !Use.FirstArgument; });
  if (Uses.size() != 1 || Uses[0].Kind != Problem.Kind ||
      Uses[0].Format != Problem.Format)
    return std::nullopt;
  return Uses.front();
}

static std::optional<Chain> explainCall(const CallProblem &Problem,
                                        Program &Linked) {

  SmallVector<PointerTarget, 1> Targets;
  if (Problem.Callee)
    Targets.push_back({.Target = Problem.Callee, .Declared = Problem.Declared});
  else
    llvm::append_range(
        Targets, Linked.allWith(&PointerTarget::Pointer, Problem.Pointer));

  std::optional<Chain> Story;
  for (const PointerTarget &Each : Targets) {
    auto Use = matchingUse(Problem, Each.Target, Each.Declared, Linked);
    if (!Use || (Each.IsShared && !Linked.isWhole()))
      return std::nullopt;
    if (Problem.Pointer)
      Use->Story.prepend(
          {Problem.Pointer,
           format("this pointer holds '{0}', which takes a {1} format",
                  Each.Target->Name, nameOf(Use->Kind))});
    if (!Story)
      Story = Use->Story;
  }
  return Story;
}

static void checkCalls(Program &Linked) {
  for (const CallProblem &Each : Linked.all<CallProblem>())
    if (auto Story = Each.IsDefect ? explainCall(Each, Linked) : std::nullopt)
      Linked.report(FormatMismatch.defect(Each.Problem.At, Each.Problem.Message)
                        .note(*Story));
}

const Check checks::FormatMismatch{
    "attr-format-mismatch",
    "a wrong format attribute, or a bad call that the compiler cannot see",
    [](Inspection &I) {
      I.share(gatherFormatFacts);
      checkFormatArgs(I);
    },
    [](Program &Linked) {
      checkFormatAttributes(Linked);
      checkCalls(Linked);
    }};

} // namespace attrlint

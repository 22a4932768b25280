//===- Spellings.cpp - Attribute names that no compiler knows -------------===//
//
// Vendors and compiler plugins add attributes that no list has, so an unknown
// name is reported only if it is a slip away from a known one.
//
//===----------------------------------------------------------------------===//

#include "Parts.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Words.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace attrlint {

using checks::NoEffect;

/// GCC's attributes for all targets. These are the ones that are suggested.
constexpr llvm::StringLiteral CommonNames =
    "packed aligned section weak alias used unused noreturn format noinline "
    "always_inline access alloc_align alloc_size artificial assume "
    "assume_aligned cleanup cold common const constructor copy counted_by "
    "deprecated designated_init destructor error externally_visible "
    "fallthrough fd_arg fd_arg_read fd_arg_write flag_enum flatten format_arg "
    "gnu_inline hardbool hot ifunc interrupt leaf malloc may_alias mode "
    "musttail naked no_icf no_instrument_function no_reorder no_sanitize "
    "no_sanitize_address no_sanitize_coverage no_sanitize_thread "
    "no_sanitize_undefined no_split_stack no_stack_limit no_stack_protector "
    "no_profile_instrument_function noclone nocommon noinit noipa nonnull "
    "nonnull_if_nonzero nonstring noplt nothrow null_terminated_string_arg "
    "optimize patchable_function_entry persistent pure retain returns_nonnull "
    "returns_twice scalar_storage_order sentinel simd stack_protect "
    "strict_flex_array strub symver tainted_args target target_clones "
    "tls_model transparent_union unavailable uninitialized vector_size "
    "visibility warn_if_not_aligned warn_unused warn_unused_result warning "
    "weakref zero_call_used_regs";

/// Those of single targets, vendors and checkers that resemble a common name.
constexpr llvm::StringLiteral OtherNames =
    "user force safe cond model code core mode0 shared near far page pcs "
    "isr interrupt_handler interrupt_thread signal noblock nested naked_isr "
    "nocast noderef nocache noload no_init no_gccisr zero_init volatile "
    "unaligned unpacked inline optimize_size secure space reverse boot keep "
    "nopage nomips16 no_dangling sda tda zda const_data copy_to_ram retained";

constexpr llvm::StringLiteral StandardNames =
    "noreturn nodiscard maybe_unused deprecated fallthrough likely unlikely "
    "no_unique_address carries_dependency assume indeterminate reproducible "
    "unsequenced";

static bool lists(StringRef Names, StringRef Name) {
  return llvm::is_contained(llvm::split(Names, ' '), Name);
}

/// Lower case, without underscores.
static std::string lettersOf(StringRef Name) {
  std::string Letters = Name.lower();
  llvm::erase(Letters, '_');
  return Letters;
}

static bool isSlipFor(StringRef Written, StringRef Known) {
  if (Written == Known || (Written + "ed").str() == Known ||
      (Written.ends_with("ment") &&
       (Written.drop_back(4) + "ed").str() == Known))
    return true;
  // Two neighbours in the wrong order are one slip.
  size_t Common = llvm::mismatch(Written, Known).first - Written.begin();
  if (std::string Swapped = Written.str(); Common + 1 < Swapped.size()) {
    std::swap(Swapped[Common], Swapped[Common + 1]);
    if (Swapped == Known)
      return true;
  }
  // A short word with one letter changed is just another word.
  if (Known.size() < 4 || (Known.size() == 4 && Written.size() <= 4))
    return false;
  return Written.edit_distance(Known) <= (Known.size() >= 9 ? 2U : 1U);
}

static StringRef nearestIn(StringRef Names, StringRef Name) {
  std::string Written = lettersOf(Name);
  StringRef Nearest;
  unsigned Least = ~0U;
  for (StringRef Known : llvm::split(Names, ' ')) {
    std::string Letters = lettersOf(Known);
    if (unsigned Distance = StringRef(Written).edit_distance(Letters);
        Distance < Least && isSlipFor(Written, Letters)) {
      Least = Distance;
      Nearest = Known;
    }
  }
  return Nearest;
}

static bool isUnscoped(const WrittenAttribute &Attribute) {
  return Attribute.Specifier->HasBrackets && Attribute.Scope.empty();
}

/// What was meant, or nothing if the name is valid or like no valid one.
static std::string correctionOf(const WrittenAttribute &Attribute,
                                const Unit &U) {
  StringRef Name = Attribute.Name;
  bool IsStandard = isUnscoped(Attribute);
  if (isKnownAttribute(Name, U, IsStandard))
    return "";
  if (IsStandard) {
    if (lists(StandardNames, Name) || Name == "_Noreturn")
      return "";
    return lists(CommonNames, Name) ? ("gnu::" + Name).str()
                                    : nearestIn(StandardNames, Name).str();
  }
  if (lists(CommonNames, Name) || lists(OtherNames, Name))
    return "";
  // The one slip of a short word that is common enough to name.
  return Name == "week" ? "weak" : nearestIn(CommonNames, Name).str();
}

/// Uses share one spelling, which may be in the body of a macro.
static void report(ArrayRef<const WrittenAttribute *> Uses, StringRef Meant,
                   Unit &U) {
  const WrittenAttribute &First = *Uses.front();
  SourceLocation Spelling = U.sources().getSpellingLoc(First.NameLoc);
  Location At = U.locate(Spelling);
  Finding Found = NoEffect.defect(
      At ? At : U.locate(First.NameLoc),
      Meant.empty()
          ? "'at' is an attribute of armcc: GCC and Clang ignore it, and the "
            "linker puts the object anywhere"
          : format("unknown attribute '{0}' is ignored; did you mean '{1}'?",
                   First.Name, Meant));
  constexpr size_t MostShown = 3;
  for (const WrittenAttribute *Use : Uses.take_front(MostShown))
    if (Location Used = U.locate(Use->NameLoc); Used != Found.At)
      Found.note(Used, "the macro is used here");
  if (Meant.empty())
    return U.report(std::move(Found.offer(Note{
        {}, "use 'section', and place that section in the linker script"})));

  StringRef Old = textOf(U, Spelling);
  bool IsReserved =
      !Meant.contains(':') && (Old.starts_with("__") || isMacro(Meant, U));
  std::string New = IsReserved ? reservedForm(Meant) : Meant.str();
  U.report(std::move(
      Found.offer(makeFix(FixLevel::Unsafe, format("write '{0}'", New),
                          {replace(U, Spelling, New)}))));
}

void checkSpellings(Unit &U) {
  bool IsArmcc = U.preprocessor().isMacroDefined("__CC_ARM");
  // A name's text belongs to its identifier, so the address stands for it.
  llvm::DenseMap<std::pair<const char *, unsigned>, std::string> Corrections;
  llvm::MapVector<SourceLocation, SmallVector<const WrittenAttribute *, 1>>
      Faults;
  for (const WrittenAttribute &Attribute : U.attributes().all()) {
    if (!Attribute.Specifier ||
        (!Attribute.Scope.empty() && Attribute.Scope != "gnu"))
      continue;
    auto [Known, IsNew] =
        Corrections.try_emplace({Attribute.Name.data(), isUnscoped(Attribute)});
    if (IsNew)
      Known->second = correctionOf(Attribute, U);
    if (Known->second.empty() &&
        (Attribute.Name != "at" || Attribute.Arguments.empty()))
      continue;
    U.noteRelevant(Attribute.NameLoc);
    if (Known->second.empty() && IsArmcc)
      continue;
    SourceLocation Spelling = U.sources().getSpellingLoc(Attribute.NameLoc);
    if (U.isUserCode(Attribute.NameLoc) && U.isUserCode(Spelling))
      Faults[Spelling].push_back(&Attribute);
  }
  for (const auto &Uses : llvm::make_second_range(Faults))
    report(Uses, correctionOf(*Uses.front(), U), U);
}

} // namespace attrlint

//===- Completion.cpp - Completion scripts for shells ---------------------===//

#include "Options.h"
#include "Usage.h"
#include "attrlint/Checks/Check.h"
#include "llvm/ADT/StringExtras.h"

namespace attrlint {

using llvm::raw_ostream;

static std::string checkWords() { return llvm::join(allCheckNames(), " "); }

static std::string subcommandWords() {
  std::vector<StringRef> Names;
  for (const Subcommand &S : allSubcommands())
    if (!S.Name.empty())
      Names.push_back(S.Name);
  return llvm::join(Names, " ");
}

/// The values that an option is known to take, with spaces between them.
static std::string valueWords(const Option &O) {
  return O.Name == "--checks" ? checkWords() : llvm::join(O.choices(), " ");
}

static bool takesPath(const Option &O) {
  return O.ValueName == "FILE" || O.ValueName == "DIR";
}

/// Text with a backslash before each Special character.
static std::string escaped(StringRef Text, StringRef Special) {
  std::string Result;
  for (char C : Text)
    Result += Special.contains(C) ? std::string{'\\', C} : std::string{C};
  return Result;
}

static void printBash(raw_ostream &OS) {
  OS << R"(# Bash completion for attrlint. With no words to offer, it offers files.
_attrlint() {
  local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD-1]} words=
  if [[ $word == = ]]; then
    word=
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD-2]}
  fi
  case $option in
)";
  std::string Names;
  for (const Option &O : allOptions()) {
    Names += (O.Name + " ").str();
    if (!O.ValueName.empty())
      OS << "  " << O.Name << ") words='" << valueWords(O) << "' ;;\n";
  }
  OS << format(R"(  explain) words='{0}' ;;
  *)
    if [[ $word == -* ]]; then
      words='{1}'
    elif ((COMP_CWORD == 1)); then
      words='{2}'
    fi
    ;;
  esac
)",
               checkWords(), StringRef(Names).rtrim(), subcommandWords());
  OS << R"(  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _attrlint attrlint
)";
}

static void printFish(raw_ostream &OS) {
  OS << "complete -c attrlint -n __fish_use_subcommand -a '"
     << subcommandWords() << "'\n"
     << "complete -c attrlint -n '__fish_seen_subcommand_from explain' -f -a '"
     << checkWords() << "'\n";
  for (const Option &O : allOptions()) {
    OS << "complete -c attrlint " << (O.isLong() ? "-l " : "-s ")
       << O.Name.ltrim('-') << " -d '" << escaped(O.Help, "'\\") << '\'';
    if (takesPath(O))
      OS << " -r -F";
    else if (!O.ValueName.empty())
      OS << " -x -a '" << valueWords(O) << '\'';
    OS << '\n';
  }
}

static void printZsh(raw_ostream &OS) {
  OS << "#compdef attrlint\nif [[ $words[2] == explain ]] && ((CURRENT > 2)); "
        "then\n  compadd "
     << checkWords() << "\n  return\nfi\n_arguments -S \\\n";
  for (const Option &O : allOptions()) {
    OS << "  \"*" << O.Name;
    if (!O.ValueName.empty())
      OS << (O.isLong() ? '=' : '+');
    OS << '[' << escaped(O.Help, "[]\"$`\\") << ']';
    if (takesPath(O))
      OS << ":path:_files";
    else if (!O.ValueName.empty())
      OS << ":value:(" << valueWords(O) << ')';
    OS << "\" \\\n";
  }
  OS << "  '1: :{compadd " << subcommandWords() << "; _files}' '*: :_files'\n";
}

void printCompletion(StringRef Shell, raw_ostream &OS) {
  (Shell == "bash" ? printBash : Shell == "fish" ? printFish : printZsh)(OS);
}

} // namespace attrlint

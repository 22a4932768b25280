//===- Cache.cpp - The facts of earlier runs ------------------------------===//

#include "Cache.h"
#include "attrlint/Core/Encoding.h"
#include "attrlint/Core/Files.h"
#include "attrlint/Project/Worker.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace attrlint {

Cache::Cache(std::string Folder) {
  if (Folder.empty())
    return;
  auto Program = llvm::expectedToOptional(
      llvm::object::ObjectFile::createObjectFile(OwnProgram));
  std::string Build =
      Program ? llvm::toHex(llvm::object::getBuildID(Program->getBinary()))
              : "";
  if (Build.empty())
    return;
  this->Folder = std::move(Folder);
  Tool = Encoder().encode(Build, clang::getClangFullVersion());
}

Cache::~Cache() {
  if (!HasGrown)
    return;
  llvm::CachePruningPolicy Policy;
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = uint64_t(2) << 30;
  // LLVM would warn on the terminal, if the disk is nearly full.
  Policy.MaxSizePercentageOfAvailableSpace = 0;
  llvm::pruneCache(Folder, Policy);
  // It would clash when the folders of shards are copied together.
  std::ignore = llvm::sys::fs::remove(Folder + "/llvmcache.timestamp");
}

std::string Cache::pathOf(StringRef Key) const {
  llvm::XXH128_hash_t Hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef((Tool + Key).str()));
  // Pruning touches only such names.
  return format("{0}/llvmcache-{1:x-16}{2:x-16}", Folder, Hash.high64,
                Hash.low64);
}

std::optional<Parsed> Cache::load(StringRef Key) const {
  if (Folder.empty())
    return std::nullopt;
  auto Entry = llvm::MemoryBuffer::getFile(pathOf(Key), /*IsText=*/false,
                                           /*RequiresNullTerminator=*/true,
                                           /*IsVolatile=*/true);
  if (!Entry)
    return std::nullopt;
  auto [Checksum, Bytes] =
      Decoder().decode<std::pair<uint64_t, StringRef>>((*Entry)->getBuffer());
  if (Checksum != (digestOf(Bytes) ^ digestOf(Key)))
    return std::nullopt;
  return Decoder().decode<Parsed>(Bytes);
}

static Error write(StringRef Path, StringRef Content) {
  if (Error Problem = writeFile(Path, Content, Durability::Disposable))
    return llvm::createFileError(Path, std::move(Problem));
  return Error::success();
}

Error Cache::store(StringRef Key, const Parsed &Result) {
  if (Folder.empty())
    return Error::success();
  if (std::error_code Problem = llvm::sys::fs::create_directories(Folder))
    return llvm::createFileError(Folder, Problem);
  // The user may have named a folder that holds more.
  if (std::string Ignored = Folder + "/.gitignore";
      !HasGrown.exchange(true) && !llvm::sys::fs::exists(Ignored))
    if (Error Problem = write(Ignored, "/.gitignore\n/llvmcache*\n"))
      return Problem;
  std::string Bytes = Encoder().encode(Result);
  return write(pathOf(Key),
               Encoder().encode(digestOf(Bytes) ^ digestOf(Key), Bytes));
}

} // namespace attrlint

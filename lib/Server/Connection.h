//===- Connection.h - Messages to and from the client ---------------------===//
//
// LLVM's transport writes them. Its reading loop is not used: that ends at a
// message of the wrong shape, never recovers from a wrong length, and hides the
// IDs that a cancellation names.
//
//===----------------------------------------------------------------------===//

#ifndef ATTRLINT_LIB_SERVER_CONNECTION_H
#define ATTRLINT_LIB_SERVER_CONNECTION_H

#include "Protocol.h"
#include "llvm/Support/LSP/Transport.h"

namespace attrlint {

/// A request, or without an ID a notification.
struct Message {
  std::optional<json::Value> Id;
  std::string Method;
  json::Value Params = nullptr;
};

/// One thread reads, and any may write.
class Connection {
public:
  Connection(std::FILE *In, llvm::raw_ostream &Out)
      : In(In), Transport(In, Out) {}

  /// Answers what is malformed, and skips replies. Unset at the end of input.
  std::optional<Message> read();

  void notify(StringRef Method, json::Value Params);
  /// The reply is ignored.
  void call(StringRef Method, json::Value Params);
  void reply(json::Value Id, Expected<json::Value> Result);

  void log(const Twine &Text);
  void showError(const Twine &Text);

private:
  std::optional<std::string> readBody();

  std::FILE *In;
  std::mutex Writing;
  lsp::JSONTransport Transport;
  int64_t Calls = 0;
};

} // namespace attrlint

#endif // ATTRLINT_LIB_SERVER_CONNECTION_H

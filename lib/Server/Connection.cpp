//===- Connection.cpp - Messages to and from the client -------------------===//

#include "Connection.h"

namespace attrlint {

std::optional<std::string> Connection::readBody() {
  constexpr StringRef Header = "content-length:";
  constexpr size_t Longest = 1 << 30;
  size_t Length = 0;
  for (std::string Line;;) {
    int Byte = std::getc(In);
    if (Byte == EOF)
      return std::nullopt;
    if (Byte != '\n') {
      Line += char(Byte);
      continue;
    }
    if (Length != 0 && StringRef(Line).trim().empty())
      break;
    // What is left of a broken message comes before the next one's header.
    if (size_t At = StringRef(Line).rfind_insensitive(Header);
        At != StringRef::npos) {
      StringRef Digits = StringRef(Line).substr(At + Header.size()).trim();
      if (Digits.getAsInteger(10, Length) || Length > Longest)
        Length = 0;
    }
    Line.clear();
  }
  std::string Body(Length, '\0');
  if (std::fread(Body.data(), 1, Length, In) != Length)
    return std::nullopt;
  return Body;
}

/// LLVM's parser recurses without a limit.
static bool nestsTooDeeply(StringRef Json) {
  constexpr int Deepest = 200;
  int Depth = 0;
  bool InString = false;
  for (size_t At = 0; At < Json.size() && Depth <= Deepest; ++At) {
    char Byte = Json[At];
    if (Byte == '\\')
      ++At;
    else if (Byte == '"')
      InString = !InString;
    else if (!InString)
      Depth += (Byte == '[' || Byte == '{') - (Byte == ']' || Byte == '}');
  }
  return Depth > Deepest;
}

std::optional<Message> Connection::read() {
  while (std::optional<std::string> Body = readBody()) {
    Expected<json::Value> Raw = nestsTooDeeply(*Body)
                                    ? failure("the message nests too deeply")
                                    : json::parse(asUtf8(*Body));
    if (!Raw) {
      reply(nullptr,
            refusal(lsp::ErrorCode::ParseError, toString(Raw.takeError())));
      continue;
    }
    json::Object None;
    json::Object &Fields = Raw->getAsObject() ? *Raw->getAsObject() : None;
    Message Result;
    if (json::Value *Id = Fields.get("id"))
      Result.Id = std::move(*Id);
    if (json::Value *Params = Fields.get("params"))
      Result.Params = std::move(*Params);
    if (std::optional<StringRef> Method = Fields.getString("method")) {
      Result.Method = *Method;
      return Result;
    }
    if (!Fields.get("result") && !Fields.get("error"))
      reply(Result.Id.value_or(nullptr),
            refusal(lsp::ErrorCode::InvalidRequest, "no method is named"));
  }
  return std::nullopt;
}

void Connection::notify(StringRef Method, json::Value Params) {
  std::scoped_lock Guard(Writing);
  Transport.notify(Method, std::move(Params));
}

void Connection::call(StringRef Method, json::Value Params) {
  std::scoped_lock Guard(Writing);
  Transport.call(Method, std::move(Params), ++Calls);
}

void Connection::reply(json::Value Id, Expected<json::Value> Result) {
  std::scoped_lock Guard(Writing);
  Transport.reply(std::move(Id), std::move(Result));
}

static json::Object messageOf(lsp::MessageType Type, const Twine &Text) {
  return json::Object{{"type", int(Type)}, {"message", asUtf8(Text.str())}};
}

void Connection::log(const Twine &Text) {
  notify("window/logMessage", messageOf(lsp::MessageType::Warning, Text));
}

void Connection::showError(const Twine &Text) {
  notify("window/showMessage",
         messageOf(lsp::MessageType::Error, "attrlint: " + Text));
}

} // namespace attrlint

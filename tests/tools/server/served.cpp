#include "tests/tools/server/served.h"

#include <fcntl.h>
#include <httplib.h>
#include <openssl/pem.h>
#include <spawn.h>

#include <atomic>
#include <csignal>

#include "tools/server/credentials.h"
#include "tools/workspace/import.h"

namespace clotscan::test {
namespace {

bool is_of_type(const json& value, const json& type) {
  if (type.is_array()) return is_of_type(value, type[0]) || is_of_type(value, type[1]);
  return type == "integer" ? value.is_number_integer() : type == value.type_name();
}

// As much of JSON Schema as the description uses. A member that is not described fails too.
void check_schema(const json& value, const json& schema, const std::string& place) {
  if (schema.contains("$ref")) {
    const json::json_pointer target(schema["$ref"].get<std::string>().substr(1));
    return check_schema(value, openapi().at(target), place);
  }
  if (schema.contains("oneOf")) {
    return check_schema(value, schema["oneOf"][value.is_null() ? 1 : 0], place);
  }
  ASSERT_TRUE(is_of_type(value, schema["type"])) << place << " is " << value;
  if (schema.contains("enum")) {
    EXPECT_EQ(std::ranges::count(schema["enum"], value), 1) << place << " is " << value;
  }
  if (value.is_array()) {
    for (const json& item : value) check_schema(item, schema["items"], place + "[]");
  }
  if (!schema.contains("properties")) return;
  for (const json& name : schema.value("required", json::array())) {
    EXPECT_TRUE(value.contains(name.get<std::string>())) << place << " lacks " << name;
  }
  for (const auto& [name, member] : value.items()) {
    ASSERT_TRUE(schema["properties"].contains(name)) << place << " has " << name;
    check_schema(member, schema["properties"][name], fmt::format("{}.{}", place, name));
  }
}

void check_reply(std::string method, const std::string& target, const Reply& reply) {
  static const std::regex number("/[0-9]+");
  const std::string path = std::regex_replace(target.substr(0, target.find('?')), number, "/{id}");
  if (reply.status >= 400) {
    return check_schema(reply.value(), {{"$ref", "#/components/schemas/Error"}}, path);
  }
  if (!path.starts_with("/api/")) return;
  std::ranges::transform(method, method.begin(), [](unsigned char c) { return std::tolower(c); });
  const json& response =
      openapi().at("paths").at(path).at(method).at("responses").at(std::to_string(reply.status));
  if (!response.contains("content")) {
    EXPECT_EQ(reply.body, "");
    return;
  }
  const json& schema = response["content"].at(reply.headers.at("Content-Type"))["schema"];
  if (!schema.contains("format")) check_schema(reply.value(), schema, path);
}

Reply reply_of(const httplib::Result& result) {
  if (!result) return {};
  return {result->status, result->body, {result->headers.begin(), result->headers.end()}};
}

}  // namespace

const json& openapi() {
  static const json description = json::parse(read_file(source_path("tools/server/openapi.json")));
  return description;
}

ServerProcess::ServerProcess(const std::string& workspace, std::vector<std::string> options) {
  const std::string program = CLOTSCAN_PROGRAM_DIR "/clotscan";
  options.insert(options.begin(), {program, "serve", workspace, "--port", "0"});
  std::vector<char*> words(options.size() + 1);
  std::ranges::transform(options, words.begin(), [](std::string& word) { return word.data(); });
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("no pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (workspace + ".err").c_str(),
                                   O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
  posix_spawn(&pid, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  std::string link;
  for (char c = 0; read(ends[0], &c, 1) == 1 && c != '\n';) link += c;
  close(ends[0]);
  if (link.empty()) throw std::runtime_error("no server: " + read_file(workspace + ".err"));
  origin = link.substr(0, link.find("/#sign-in="));
  port = origin.substr(origin.rfind(':') + 1);
  secret = link.substr(link.find('=') + 1);
}

ServerProcess::~ServerProcess() {
  // An orderly end lets the sanitizers report on the server too.
  if (pid != 0) {
    EXPECT_EQ(end_with(SIGTERM), 0);
  }
}

int ServerProcess::end_with(int signal) {
  int status = 0;
  kill(pid, signal);
  waitpid(std::exchange(pid, 0), &status, 0);
  return status;
}

struct Client::Connection : httplib::Client {
  using httplib::Client::Client;
};

Client::Client(const std::string& origin, Headers always, const std::string& trusted)
    : headers(std::move(always)), connection_(std::make_unique<Connection>(origin)) {
  std::signal(SIGPIPE, SIG_IGN);
  connection_->set_keep_alive(true);
  connection_->set_tcp_nodelay(true);
  if (!trusted.empty()) connection_->set_ca_cert_path(trusted);
}

Client::Client(Client&&) noexcept = default;
Client::~Client() = default;

Reply Client::send_bytes(const std::string& method, const std::string& path,
                         const std::string& body, const Headers& more) {
  httplib::Request request;
  request.method = method;
  request.path = path;
  request.body = body;
  Headers all = more;
  all.insert(headers.begin(), headers.end());
  all.emplace("Content-Type", "application/json");
  request.headers.insert(all.begin(), all.end());
  Reply reply = reply_of(connection_->send(request));
  if (const auto cookie = reply.headers.find("Set-Cookie"); cookie != reply.headers.end()) {
    headers["Cookie"] = cookie->second.substr(0, cookie->second.find(';'));
  }
  if (reply.status != 0) check_reply(method, path, reply);
  return reply;
}

Reply Client::post_chunked(const std::string& path, const std::string& body) {
  const auto write = [&](std::size_t, httplib::DataSink& sink) {
    sink.write(body.data(), body.size());
    sink.done();
    return true;
  };
  return reply_of(connection_->Post(path, httplib::Headers(headers.begin(), headers.end()), write,
                                    "application/json"));
}

Reply Client::send(const std::string& method, const std::string& path, const json& body) {
  return send_bytes(method, path, body.is_null() ? "" : body.dump());
}

json Client::call(const std::string& method, const std::string& path, const json& body) {
  const Reply reply = send(method, path, body);
  if (reply.status / 100 != 2) {
    throw std::runtime_error(fmt::format("{} {}: {} {}", method, path, reply.status, reply.body));
  }
  return reply.body.empty() ? json() : reply.value();
}

json Client::label(const json& report, const json& label, json more) {
  static std::atomic<int> keys = 0;
  more.update({{"key", fmt::format("key-{:08}", ++keys)}, {"label", label}, {"next", true}});
  return post("/api/reports/" + report.at("id").dump() + "/labels", more);
}

json Client::wait_for_training() {
  while (true) {
    json training = get("/api/training");
    if (training["state"] == "idle" || training["state"] == "failed") return training;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

void write_certificate(const std::string& certificate_path, const std::string& key_path) {
  const std::shared_ptr<EVP_PKEY> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"),
                                      EVP_PKEY_free);
  const std::shared_ptr<X509> owner(X509_new(), X509_free);
  X509* const certificate = owner.get();
  X509_gmtime_adj(X509_getm_notBefore(certificate), -60);
  X509_gmtime_adj(X509_getm_notAfter(certificate), 3600);
  X509_set_pubkey(certificate, key.get());
  X509_NAME* const name = X509_get_subject_name(certificate);
  X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>("localhost"), -1, -1, 0);
  X509_set_issuer_name(certificate, name);
  X509_sign(certificate, key.get(), EVP_sha256());
  const auto file = [](const std::string& path) {
    return std::shared_ptr<BIO>(BIO_new_file(path.c_str(), "w"), BIO_free);
  };
  PEM_write_bio_X509(file(certificate_path).get(), certificate);
  PEM_write_bio_PrivateKey(file(key_path).get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr);
}

void ServerTest::import(const std::string& csv) {
  workspace::Workspace workspace(path, {.create = true});
  import_files(workspace, {}, {folder.write("import.csv", csv)}, {});
}

Client ServerTest::browser(const std::string& name, workspace::Role role) {
  workspace::Workspace workspace(path);
  const auto known = find_user(workspace, name);
  const workspace::UserId user = known ? known->id : add_user(workspace, {}, name, role).id;
  const auto session = server::issue_token(workspace, {}, {.user = user}, std::chrono::hours(1));
  return Client(server->origin,
                {{"Cookie", fmt::format("other=1; clotscan_{}={}", server->port, session.secret)}});
}

std::string numbered_reports(int count) {
  std::string csv = "report_id,patient_id,time,text\n";
  for (int i = 0; i < count; ++i) {
    const auto letter = [](int n) { return static_cast<char>('a' + n % 26); };
    csv += fmt::format("r{0},p{0},2025-01-{1:02},CT of the chest. {2} Signed by Dr Q{3}{4}{5}.\n",
                       i, 1 + i % 28,
                       i % 2 == 0 ? "Acute emboli in the right lower lobe pulmonary artery."
                                  : "No pulmonary embolism. The lungs are clear.",
                       letter(i / 676), letter(i / 26), letter(i));
  }
  return csv;
}

}  // namespace clotscan::test

#include "tools/workspace/watching/stored_risks.h"

#include "corpora/archive.h"

namespace clotscan::workspace {
namespace {

// Each type's members are listed once, for both directions.
void members(auto& archive, auto& value) {
  using Type = std::remove_cvref_t<decltype(value)>;
  if constexpr (std::is_same_v<Type, Time>) {
    archive(value.value, value.has_clock);
  } else if constexpr (std::is_same_v<Type, risk::Reason>) {
    archive(value.name, value.value, value.unit, value.push);
  } else if constexpr (std::is_same_v<Type, Forecast>) {
    archive(value.value, value.why_not, value.high, value.reasons, value.missing, value.measured,
            value.until);
  } else if constexpr (std::is_same_v<Type, StayClot>) {
    archive(value.label, value.onset);
  } else {
    archive(value.clot, value.unread, value.scored_at, value.risk_12h, value.risk_24h, value.blood,
            value.improve);
  }
}

struct Packer {
  void operator()(const auto&... values) { (put(values), ...); }

  void put(bool value) { out.flag(value); }
  void put(double value) { out.number<double>(value); }
  void put(Label label) { out.string(name(label)); }
  void put(LocalTime time) { out.number<std::int64_t>(time.time_since_epoch().count()); }
  void put(const std::string& text) { out.string(text); }
  void put(const ScoreItems& items) {
    out.number<std::uint64_t>(items.size());
    for (const auto& [item, value] : items) (*this)(item, value);
  }
  template <typename T>
  void put(const std::optional<T>& maybe) {
    out.flag(maybe.has_value());
    if (maybe) put(*maybe);
  }
  template <typename T>
  void put(const std::vector<T>& all) {
    out.number<std::uint64_t>(all.size());
    for (const T& one : all) put(one);
  }
  void put(const auto& value) { members(*this, value); }

  ArchiveWriter out;
};

struct Unpacker {
  void operator()(auto&... values) { (take(values), ...); }

  void take(bool& value) { value = in.flag(); }
  void take(double& value) { value = in.number<double>(); }
  void take(Label& label) { label = parse_label(in.string()).value(); }
  void take(LocalTime& time) { time = LocalTime(std::chrono::seconds(in.number<std::int64_t>())); }
  void take(std::string& text) { text = in.string(); }
  void take(ScoreItems& items) {
    for (std::size_t left = in.count(1); left > 0; --left) take(items[std::string(in.string())]);
  }
  template <typename T>
  void take(std::optional<T>& maybe) {
    if (in.flag()) take(maybe.emplace());
  }
  template <typename T>
  void take(std::vector<T>& all) {
    all.resize(in.count(1));
    for (T& one : all) take(one);
  }
  void take(auto& value) { members(*this, value); }

  ArchiveReader in;
};

}  // namespace

std::string pack_risks(const StayRisks& risks) {
  Packer packer;
  packer(risks);
  return packer.out.bytes();
}

StayRisks unpack_risks(std::string_view bytes) {
  StayRisks risks;
  Unpacker{ArchiveReader(bytes, "the workspace's watch list")}(risks);
  return risks;
}

}  // namespace clotscan::workspace

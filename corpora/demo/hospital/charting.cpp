#include "corpora/demo/hospital/charting.h"

#include <algorithm>

namespace clotscan::demo {
namespace {

// A value is its usual one, moved by so many deviations. Half of its variance is the patient's own.
struct Signal {
  std::string_view name;
  std::string_view unit;
  double usual;
  double deviation;  // Of its logarithm.
  double by_clot;
  double by_infection;
  double precision;  // 10 for one decimal.
  double highest = 1e6;
};

constexpr auto vital_signs = std::to_array<Signal>({
    {"Heart rate", "bpm", 78, 0.14, 1.2, 1.3, 1},
    {"Respiratory rate", "/min", 16, 0.13, 0.8, 0.9, 1},
    {"Temperature", "C", 36.8, 0.011, 0.7, 2.2, 10},
    {"SpO2", "%", 96.5, 0.018, -0.8, -0.6, 1, 100},
});
constexpr auto blood_count = std::to_array<Signal>({
    {"WBC", "10^9/L", 7.6, 0.3, 0.6, 1.4, 10},
    {"HGB", "g/dL", 12.9, 0.12, -0.7, -0.2, 10},
    {"MCV", "fL", 89, 0.055, 0.55, 0, 10},
    {"RDW", "%", 13.6, 0.08, 0.9, 0.1, 10},
    {"PLT", "10^9/L", 235, 0.28, 0.55, 0.2, 1},
    {"LYMPH%", "%", 22, 0.33, -1, -0.8, 10, 70},
});
constexpr auto d_dimer = std::to_array<Signal>({{"D-dimer", "ng/mL FEU", 620, 0.7, 1.7, 0.8, 0.1}});

// Something that builds up to a peak, and then fades.
struct Swell {
  Hours peak = 0;
  double height = 0;
  Hours rise = day;

  [[nodiscard]] double at(Hours time) const {
    return height *
           std::max(0.0, 1 - (time < peak ? (peak - time) / rise : (time - peak) / (5 * day)));
  }
};

class Charting {
 public:
  Charting(const Patient& patient, const Visit& visit, Hours now, Dice& dice)
      : patient_(patient), visit_(visit), last_(std::min(visit.ends, now)), dice_(dice) {
    if (visit.onset) {
      clot_ = {*visit.onset, std::max(0.0, dice.normal(1.3, 0.6)), dice.between(2, 5) * day};
    }
    // What looks like a clot, and is scanned in vain, is often an infection.
    if (dice.chance(visit.scans.empty() || visit.onset ? 0.15 : 0.5)) {
      const Hours peak =
          visit.scans.empty() ? dice.between(visit.begins, visit.ends) : visit.scans.front().time;
      infection_ = {peak, dice.between(0.4, 1.6), dice.between(1, 2) * day};
    }
  }

  void chart_stay() {
    measure(vital_signs, rounds(visit_.begins + 0.3, 12));
    measure(blood_count, rounds(visit_.begins + 0.6, 3 * day));
    const bool protects = !visit_.lapsed && dice_.chance(visit_.onset ? 0.55 : 0.72);
    const Hours from = visit_.begins + dice_.between(11, 18);
    if (protects && from < visit_.onset.value_or(last_)) {
      order({from, "Enoxaparin", 40, "SC", "daily"});
    }
    if (infection_.height > 0.8) {
      order({infection_.peak + dice_.between(0, 4), "Ceftriaxone", 2000, "IV", "daily"});
    }
  }

  void chart_clotting() {
    std::vector<Hours> times;
    if (visit_.ward && visit_.ward->screens) times = rounds(visit_.begins + 0.6, day);
    for (const Scan& scan : visit_.scans) {
      if (scan.earlier || visit_.setting == Setting::outpatient || dice_.chance(0.3)) continue;
      times.push_back(std::max(visit_.begins + 0.2, scan.time - dice_.between(1, 4)));
    }
    measure(d_dimer, times);
  }

  void treat(const Clot& clot) {
    if (clot.first.label == Label::thrombophlebitis) return;
    const Hours start = clot.found + dice_.between(0.3, 0.9);
    order(visit_.ward && dice_.chance(0.65) ? Order{start, "Enoxaparin", 80, "SC", "BID"}
                                            : Order{start, "Apixaban", 10, "PO", "BID"});
  }

  // The means and deviations are near those of the study of symptom improvement.
  Recovery recover(Hours found) {
    const auto record = [&](std::string_view name, double value, std::string_view unit) {
      value = std::round(value * 10) / 10;
      if (found + 1 <= last_) chart.readings.push_back({found + 1, name, value, unit});
      return value;
    };
    Recovery recovery{
        .white_cells = record("WBC", dice_.skewed(9.7, 0.22), "10^9/L"),
        .aptt = record("APTT", dice_.skewed(32.5, 0.15), "s"),
        .thrombin_time = record("TT", dice_.skewed(25, 0.2), "s"),
        .first_score = record("Day 1 symptom score",
                              std::clamp(std::round(dice_.normal(7.5, 2)), 3.0, 12.0), "points")};
    const double improvement = 0.62 + 0.035 * (recovery.first_score - 7.5) -
                               0.005 * (patient_.age - 64) - 0.03 * (recovery.white_cells - 10) +
                               0.012 * (recovery.aptt - 33) +
                               0.008 * (recovery.thrombin_time - 25) + dice_.normal(0, 0.11);
    recovery.discharge_score =
        std::round(recovery.first_score * (1 - std::clamp(improvement, 0.0, 1.0)));
    return recovery;
  }

  Chart chart;

 private:
  // At `first`, and then at about 7 o'clock and every so many hours from then.
  std::vector<Hours> rounds(Hours first, Hours every) {
    std::vector<Hours> times{first};
    const Hours morning = std::floor(first / day) * day + 7;
    for (int round = 0; morning + round * every < last_; ++round) {
      const Hours time = morning + round * every;
      if (time > first + 3) times.push_back(time + dice_.between(-1, 1));
    }
    return times;
  }

  void measure(std::span<const Signal> signals, std::span<const Hours> times) {
    for (const Signal& signal : signals) {
      // Those who clot differ a little from the start.
      const double own = dice_.normal(signal.by_clot * 0.25 * clot_.height, 0.7);
      for (const Hours time : times) {
        if (time > last_) continue;
        const double moved = dice_.normal(own, 0.7) + signal.by_clot * clot_.at(time) +
                             signal.by_infection * infection_.at(time);
        const double value =
            std::min(signal.usual * std::exp(signal.deviation * moved), signal.highest);
        chart.readings.push_back({time, signal.name,
                                  std::round(value * signal.precision) / signal.precision,
                                  signal.unit});
      }
    }
  }

  void order(const Order& order) {
    if (order.time <= last_) chart.orders.push_back(order);
  }

  const Patient& patient_;
  const Visit& visit_;
  Hours last_;
  Dice& dice_;
  Swell clot_;
  Swell infection_;
};

}  // namespace

Chart chart_visit(const Patient& patient, const Visit& visit, Hours now, Dice& dice) {
  Charting charting(patient, visit, now, dice);
  if (visit.ward) charting.chart_stay();
  charting.chart_clotting();
  if (visit.onset && patient.clot) {
    charting.treat(*patient.clot);
    const Label label = patient.clot->first.label;
    if (visit.ward && (label == Label::proximal_dvt || label == Label::distal_dvt ||
                       label == Label::pe_and_dvt)) {
      const Recovery recovery = charting.recover(*visit.onset);
      if (visit.ends <= now) charting.chart.recovery = recovery;
    }
  }
  std::ranges::stable_sort(charting.chart.readings, {}, &Reading::time);
  return std::move(charting.chart);
}

}  // namespace clotscan::demo

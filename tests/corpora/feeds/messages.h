// HL7 messages and FHIR resources for tests.
#pragma once

#include <fmt/format.h>

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace clotscan::test {

inline constexpr std::string_view clot = "Acute pulmonary embolism in the right lower lobe.";
inline constexpr std::string_view no_clot = "No pulmonary embolism.";

// A segment with `fields`, which are pairs of a number and a value in rising order.
inline std::string segment(std::string_view id,
                           std::initializer_list<std::pair<int, std::string_view>> fields) {
  std::string line(id);
  int at = 0;
  for (const auto& [number, value] : fields) {
    line.append(number - std::exchange(at, number), '|') += value;
  }
  return line + '\r';
}

inline std::string obx(std::string_view type, std::string_view code, std::string_view value,
                       std::string_view status = "F") {
  return segment("OBX", {{2, type}, {3, code}, {5, value}, {11, status}});
}

inline std::string msh(std::string_view sent = "20250106120000", std::string_view charset = "") {
  return fmt::format("MSH|^~\\&|RIS||||{}||ORU^R01|1|P|2.5.1||||||{}\r", sent, charset);
}

struct Order {
  std::string_view id = "A";
  std::string_view patient = "p1";
  std::string_view status = "F";
  int hour = 12;  // At which it was changed and sent.
  std::string_view service = "71275^CTA chest";
  std::string_view section;

  [[nodiscard]] std::string time() const { return fmt::format("20250106{:02}00", hour); }

  [[nodiscard]] std::string obr() const {
    return segment(
        "OBR",
        {{3, id}, {4, service}, {7, "202501060842"}, {22, time()}, {24, section}, {25, status}});
  }

  [[nodiscard]] std::string with(std::string_view results) const {
    return msh(time()) + segment("PID", {{3, patient}}) + obr() + std::string(results);
  }

  [[nodiscard]] std::string saying(std::string_view text) const {
    return with(obx("TX", "", text));
  }
};

inline std::string platelets(std::string_view value, std::string_view status = "F", int hour = 12) {
  return Order{.id = "L", .hour = hour, .service = "^CBC", .section = "HM"}.with(
      obx("NM", "777-3^Platelets^LN", value, status));
}

// One line. `fields` each start with a comma.
inline std::string resource(std::string_view type, std::string_view id, std::string_view status,
                            std::string_view fields) {
  return fmt::format(
      R"({{"resourceType":"{}","id":"{}","status":"{}","subject":{{"reference":"Patient/p1"}}{}}})"
      "\n",
      type, id, status, fields);
}

}  // namespace clotscan::test

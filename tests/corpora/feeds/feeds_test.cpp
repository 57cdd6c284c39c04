#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "corpora/clinical/measurement_kinds.h"
#include "corpora/feeds/incomplete.h"
#include "corpora/table/text_stream.h"
#include "tests/corpora/feeds/feed.h"
#include "tests/corpora/feeds/messages.h"
#include "tests/corpora/refusal.h"

namespace clotscan::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

TEST_F(Feed, Hl7GivesEachOrderItsOwnPatientStayAndTime) {
  const auto all = reports(msh() + segment("PID", {{3, "9^^^^SS~007^^^H^MR"}}) +
                           segment("PV1", {{19, "V1^^^H"}}) + Order{}.obr() + obx("TX", "", "One") +
                           Order{.id = "B", .section = "VUS"}.obr() + obx("TX", "", "Two") +
                           segment("PID", {{3, "p2"}}) + Order{}.obr() + obx("TX", "", "Three"));
  Lines lines;
  for (const Report& one : all) {
    lines.push_back(fmt::format("{} {} {} {} {} {}", one.id, one.patient_id, one.encounter_id,
                                one.time, one.modality, one.text));
  }
  EXPECT_THAT(lines,
              ElementsAre("A 007 V1 2025-01-06 08:42 CT One", "B 007 V1 2025-01-06 08:42 US Two",
                          "A p2  2025-01-06 08:42 CT Three"));
}

TEST_F(Feed, Hl7ReadsAlikeInAnyFramingLineEndsAndDelimiters) {
  const std::string a = Order{}.saying("One~Two");
  const std::string b = Order{.id = "B"}.saying("Three");
  const auto swapped = [&](std::string_view from, std::string_view to) {
    std::string all;
    for (const char c : a + b)
      all += from.find(c) == from.npos
                 ? std::string(1, c)
                 : std::string(from.size() == 1 ? to : to.substr(from.find(c), 1));
    return all;
  };
  std::string wide = "\xFF\xFE";
  for (const char c : a + b) wide += {c, '\0'};
  for (const std::string& content :
       {a + b, swapped("\r", "\n"), swapped("\r", "\r\n"), swapped("|^~\\&", "#@*$%"), wide,
        fmt::format("\x0B{}\x1C\r\x0B{}\x1C\r", a, b), fmt::format("\uFEFF{}\uFEFF{}\x1A", a, b),
        fmt::format("\n\nFHS|^~\\&\rBHS|^~\\&\r{}{}BTS|2\rFTS|1", a, b)}) {
    EXPECT_THAT(states(content), ElementsAre("A final One\nTwo", "B final Three")) << content;
  }
}

TEST_F(Feed, Hl7EscapesAreUndone) {
  EXPECT_EQ(
      text(Order{}.saying(R"(\H\a\N\\F\\S\\T\\R\\E\b\.br\\.in+4\\XC3\\XA9\\X0A\c\.sp\C:\scans\1)")),
      "a|^&~\\b\né\nc\n\nC:\\scans\\1");
}

TEST_F(Feed, Hl7KeepsTextThatItsSenderDidNotEscape) {
  EXPECT_EQ(text(Order{}.saying("A & B ^ C\nDVT\nis seen | here | too")),
            "A & B ^ C\nDVT\nis seen \n here \n too");
  EXPECT_EQ(text(Order{}.with("OBX|1|TX|||Acute throm\rADD|bus.||||||F\r")), "Acute thrombus.");
}

TEST_F(Feed, EachHl7MessageHasItsOwnCharacterSet) {
  const auto in = [](std::string_view id, std::string_view charset, std::string_view bytes) {
    return msh("20250106", charset) + Order{.id = id}.obr() + obx("TX", "", bytes);
  };
  // The second byte of the Big5 character is a "|".
  EXPECT_THAT(
      states(in("A", "8859/1", "caf\xE9 \\XB5\\m") + in("B", "KS X 1001", "\xC7\xF7\xC0\xFC") +
             in("C", "UNICODE UTF-8", "é") + in("D", "BIG-5", "\xB0\x7C") +
             in("E", "8859/5", "\xD4\xD0") + in("F", "~ISO IR87", "\x1B$B7l\x1B(B")),
      ElementsAre("A final café µm", "B final 혈전", "C final é", "D final 院", "E final да",
                  "F final 血"));
  expect_refusal([&] { reports(in("A", "", "x") + in("B", "", "caf\xE9")); },
                 {"line 4 (message 2)", "--encoding"});
  EXPECT_EQ(reports(in("B", "", "caf\xE9"), {.encoding = "windows-1252"})[0].text, "café");
}

TEST_F(Feed, Hl7PartsStandUnderTheirHeadings) {
  EXPECT_EQ(text(Order{}.with(obx("TX", "^Reason for study", "PE") + obx("FT", "1&GDT", "Clear.") +
                              obx("CWE", "2^Filling defect", "N^Absent^L") +
                              obx("ST", "", "1.2.840.10.7") + obx("TX", "", "Deleted.", "D") +
                              obx("ST", "1&IMP", "Normal.") + "NTE|1||Called.\r" +
                              obx("TX", "1&ADT", "More."))),
            "INDICATION:\nPE\n\nFINDINGS:\nClear.\nFilling defect: Absent\n\nIMPRESSION:\nNormal.\n"
            "Called.\n\nADDENDUM:\nMore.");
}

TEST_F(Feed, OrdersThatShareANumberInOneMessageAreOneReport) {
  EXPECT_EQ(text(Order{}.saying("Chest.") + Order{.service = "^CT pelvis"}.obr() +
                 obx("TX", "", "Pelvis.")),
            "Chest.\n\nPelvis.");
}

TEST_F(Feed, WhatCameOnlyAsAnAttachmentIsIncomplete) {
  const std::string pdf = obx("ED", "", "^AP^PDF^Base64^JVBERi0xLjM=");
  for (
      const std::string& content :
      {Order{}.with(pdf), Order{}.with(obx("RP", "", "http://pacs/1^^AP^PDF")),
       Order{}.with(obx("TX", "", "See the attached report.") + pdf),
       Order{}.with(obx("FT", "1&IMP", R"({\E\rtf1 No PE})")),
       resource(
           "DiagnosticReport", "A", "final",
           R"(,"presentedForm":[{"contentType":"application/pdf","data":"JVBERi0="}],"text":{"div":"<div>CT</div>"})"),
       resource("DiagnosticReport", "A", "final",
                R"(,"presentedForm":[{"contentType":"text/plain","url":"Binary/1"}])"),
       resource("DiagnosticReport", "A", "final",
                R"(,"code":{"text":"CT chest"},"result":[{"reference":"Observation/9"}])")}) {
    EXPECT_THAT(text(content), StartsWith(std::string(incomplete_mark))) << content;
  }
  EXPECT_EQ(text(Order{}.with(obx("TX", "", no_clot) + pdf)), no_clot);
  EXPECT_EQ(text(Order{}.saying(clot) + Order{.hour = 13}.with(pdf)), clot);
  EXPECT_THAT(text(Order{}.saying(no_clot) + Order{.status = "C", .hour = 13}.with(pdf)),
              StartsWith(std::string(incomplete_mark)));
  EXPECT_EQ(text(Order{}.with(obx("ED", "", "^TEXT^HTML^Base64^PHA+Tm8gUEU8L3A+"))), "No PE");
}

TEST_F(Feed, TheSameReportStandsInWhateverOrderItsSendingsCome) {
  const auto expect = [&](Lines sendings, std::string_view state) {
    std::ranges::sort(sendings);
    do {
      std::string all;
      for (const std::string& one : sendings) all += one;
      EXPECT_THAT(states(all), ElementsAre(state)) << all;
    } while (std::ranges::next_permutation(sendings).found);
  };
  const std::string late = Order{.status = "P", .hour = 23}.saying("Draft.");
  const std::string first = Order{}.saying("First.");
  const std::string addendum = Order{.status = "C", .hour = 13}.with(obx("TX", "&ADT", "More."));
  const std::string corrected = Order{.status = "C", .hour = 14}.saying("Second.");
  const std::string cancelled = Order{.status = "X", .hour = 15}.with("");
  expect({late, first}, "A final First.");
  expect({late, first, addendum}, "A final First.\n\nADDENDUM:\nMore.");
  expect({late, first, addendum, corrected}, "A corrected Second.");
  expect({late, first, corrected, cancelled}, "A withdrawn ");
  expect({first, cancelled, Order{.hour = 16}.saying("Again.")}, "A final Again.");
  expect({late, Order{}.with(obx("TX", "", "", "U"))}, "A final Draft.");
  expect({addendum},
         "A preliminary [Incomplete report: only an addendum was sent]\n\nADDENDUM:\nMore.");
}

TEST_F(Feed, SeveralInputsAndAFolderAreOneFeed) {
  const auto first =
      folder.write("in/1.hl7", Order{}.saying("First.") + Order{.id = "B"}.saying("Gone."));
  const auto second = folder.write("in/2.txt", Order{.status = "C", .hour = 13}.saying("Second.") +
                                                   Order{.id = "B", .status = "X"}.with(""));
  folder.write("in/scan.png", "\x89PNG");
  for (const Lines& inputs : {Lines{second, first}, Lines{folder.path() / "in"}}) {
    const auto all = ReportReader(inputs).read_all();
    ASSERT_EQ(all.size(), 1);
    EXPECT_EQ(all[0].text, "Second.");
  }
}

TEST_F(Feed, LaboratoryOrdersAndOtherMessagesAreToldAndAreNoReports) {
  EXPECT_THAT(reports(platelets("90") + Order{.service = "^Urine culture"}.saying("No growth.") +
                      Order{.service = "^Lactate, venous"}.with(obx("NM", "^Lactate", "700")) +
                      Order{.status = "I"}.with("") + "MSH|^~\\&|||||||ADT^A01\r"),
              IsEmpty());
  EXPECT_THAT(notes, ElementsAre(EndsWith("ADT messages, which are not read: 1"),
                                 EndsWith("no imaging reports: 3"), EndsWith("no result yet: 1")));
}

TEST_F(Feed, Hl7ResultsHaveCodesUnitsAndFlags) {
  EXPECT_THAT(results(Order{.section = "LAB"}.with(
                  "OBX|1|NM|PLT^Platelets^L^777-3^^LN||90|10*3/uL|150 to 400||||F\r"
                  "OBX|2|SN|48065-7^D-dimer^LN||>^4000|ng/mL||H|||F|||202501060100+0000\r"
                  "OBX|3|NM|718-7^Hb^LN||13.5|g/dL|||||F\rOBX|4|NM|6301-6^INR^LN||||||||I\r")),
              ElementsAre("p1 2025-01-06 08:42 777-3 90 10*3/uL abnormal",
                          "p1 2025-01-06 10:00 48065-7 4000 ng/mL abnormal",
                          "p1 2025-01-06 08:42 718-7 13.5 g/dL ?"));
}

TEST_F(Feed, ResultsAreCorrectedAndDeleted) {
  EXPECT_THAT(results(platelets("190", "C", 13) + platelets("90") + platelets("9", "P", 14)),
              ElementsAre(HasSubstr(" 190 ")));
  EXPECT_THAT(results(platelets("90") + platelets("", "D", 13)), IsEmpty());
  EXPECT_THAT(results(Order{.id = "L", .status = "X", .hour = 13, .service = ""}.with("") +
                      platelets("90")),
              IsEmpty());
}

TEST_F(Feed, BrokenHl7IsRefusedWithItsPlace) {
  const std::string good = Order{}.saying("Secret.");
  const auto refuses = [&](const std::string& content,
                           std::initializer_list<std::string_view> parts) {
    expect_refusal([&] { reports(content); }, parts);
  };
  refuses("\x0B" + good, {"message 1", "frame does not end", "copy it again"});
  refuses("BHS|^~\\&\r" + good, {"no BTS"});
  refuses("BHS|^~\\&\r" + good + "BTS|2\r", {"has 1 messages", "says 2"});
  refuses(good + "OBX|2|TX|||No acute", {"cut short"});
  refuses(good + "DSC|7\r", {"another message"});
  refuses(good + msh("01/06/2025"), {"line 5 (message 2)", "MSH-7"});
  refuses("\x0B" + good + "\x1C\rstray\r", {"in no message"});
}

TEST_F(Feed, FhirTextComesFromFormsResultsAndConclusion) {
  const auto with = [&](std::string_view fields) {
    return text(resource("DiagnosticReport", "A", "final", fields));
  };
  // "café" in Latin-1, and "<style>p{}</style><p>No\n PE &lt;1&#xB5;m</p>x<br>y".
  EXPECT_EQ(
      with(
          R"(,"presentedForm":[{"contentType":"application/pdf","data":"JVBERi0="},{"contentType":"text/plain; charset=ISO-8859-1","data":"Y2Fm6Q=="}],"conclusion":"Normal.")"),
      "café\n\nIMPRESSION:\nNormal.");
  EXPECT_EQ(
      with(
          R"(,"presentedForm":[{"contentType":"text/html","data":"PHN0eWxlPnB7fTwvc3R5bGU+PHA+Tm8KIFBFICZsdDsxJiN4QjU7bTwvcD54PGJyPnk="}],"conclusion":"No PE")"),
      "No PE <1µm\nx\ny");
  EXPECT_EQ(
      with(
          R"(,"contained":[{"resourceType":"Observation","id":"o","code":{"text":"Findings"},"valueString":"Clot."}],"result":[{"reference":"#o"}])"),
      "Clot.");
  EXPECT_EQ(text(resource("DiagnosticReport", "A", "final",
                          R"(,"result":[{"reference":"Observation/o"}],"conclusion":"PE.")") +
                 resource("Observation", "o", "final", R"(,"valueString":"Clot.")")),
            "Clot.\n\nIMPRESSION:\nPE.");
  expect_refusal([&] { with(R"(,"presentedForm":[{"data":"not base64!"}])"); },
                 {"line 1", "Base64"});
  expect_refusal([&] { with(",\"a\":" + std::string(100, '[')); }, {"64 deep"});
}

TEST_F(Feed, FhirReferencesNameThePatientAndTheStay) {
  const auto all = reports(R"({"entry":[
    {"fullUrl":"urn:uuid:ab","resource":{"resourceType":"Patient","id":"7","identifier":[{"type":{"coding":[{"code":"MR"}]},"value":"M7"}]}},
    {"resource":{"resourceType":"DiagnosticReport","id":"A","conclusion":"x","subject":{"reference":"urn:uuid:ab"},
      "encounter":{"reference":"https://example.org/fhir/Encounter/e1/_history/2"}}},
    {"resource":{"resourceType":"DiagnosticReport","id":"B","conclusion":"x","subject":{"identifier":{"value":"M8"}}}},
    {"request":{"method":"DELETE","url":"DiagnosticReport/B"}}],"resourceType":"Bundle"})",
                           {.columns = {.kept = {"mrn"}}});
  ASSERT_EQ(all.size(), 2);
  EXPECT_EQ(all[0].patient_id + all[0].encounter_id, "7e1");
  EXPECT_THAT(all[0].kept, ElementsAre("M7", "final"));
  EXPECT_EQ(all[1].patient_id + all[1].kept[1], "M8withdrawn");
}

TEST_F(Feed, FhirStatusesReplaceAndWithdraw) {
  const auto report = [](std::string_view id, std::string_view status) {
    return resource("DiagnosticReport", id, status, fmt::format(R"(,"conclusion":"{}")", status));
  };
  EXPECT_THAT(
      states(report("A", "amended") + report("A", "final") + report("B", "entered-in-error") +
             report("B", "final") + report("C", "preliminary") + report("C", "cancelled")),
      ElementsAre("A corrected IMPRESSION:\namended", "B withdrawn ", "C withdrawn "));
}

TEST_F(Feed, FhirComponentsAreResultsOfTheirOwn) {
  const std::string pressure = resource(
      "Observation", "bp", "final", R"(,"effectiveDateTime":"2025-01-06T20:00:00.5Z","component":[
    {"code":{"coding":[{"system":"http://loinc.org","code":"8480-6"}]},"valueQuantity":{"value":150,"code":"mm[Hg]"},"referenceRange":[{"high":{"value":140}}]},
    {"code":{"coding":[{"system":"http://loinc.org","code":"8462-4"}]},"valueQuantity":{"value":80.5,"unit":"mmHg"},"interpretation":[{"coding":[{"code":"N"}]}]}])");
  EXPECT_THAT(results(pressure), ElementsAre("p1 2025-01-07 05:00 8480-6 150 mm[Hg] abnormal",
                                             "p1 2025-01-07 05:00 8462-4 80.5 mmHg normal"));
  EXPECT_THAT(
      results(pressure + R"({"resourceType":"Observation","id":"bp","status":"entered-in-error"})"),
      IsEmpty());
}

TEST_F(Feed, TimesAreOnTheHospitalsClock) {
  const auto local = [&](std::string_view time, const std::string& zone) {
    const std::string fields = fmt::format(R"(,"conclusion":"x","effectiveDateTime":"{}")", time);
    return reports(resource("DiagnosticReport", "A", "final", fields), {.time_zone = zone})[0].time;
  };
  EXPECT_EQ(local("2025-01-06T03:00:00Z", "America/Chicago"), "2025-01-05 21:00");
  EXPECT_EQ(local("2025-07-06T03:00:00Z", "America/Chicago"), "2025-07-05 22:00");
  EXPECT_EQ(local("2025-01-06T03:00:00+01:00", "Asia/Seoul"), "2025-01-06 11:00");
  EXPECT_EQ(local("2025-01-06", "America/Chicago"), "2025-01-06");
  EXPECT_EQ(local("2025-01-06T03:00:00-05:00", ""), "2025-01-06 03:00");
  EXPECT_THAT(notes, IsEmpty());
  local("2025-01-06T03:00:00Z", "");
  EXPECT_THAT(notes, ElementsAre(HasSubstr("--time-zone")));
  reports(msh() + "OBR|1||A||||202501060842+0900|||||||||||||||202501060842-0500\r");
  EXPECT_THAT(notes, ElementsAre(HasSubstr("several zones")));
  expect_refusal<UsageError>([&] { local("2025", "Mars/Olympus"); }, {"--time-zone"});
}

// The expected fields are those that python-hl7 and Python's json module find in the files.
TEST_F(Feed, PublicExamplesRead) {
  const auto in = [](std::string_view name) { return shared_path("formats") / name; };
  if (!exists(in("hl7"))) GTEST_SKIP() << "no shared data";
  EXPECT_THAT(reports_in(in("hl7/dcm4che_ORU_R01_PDF.hl7")).at(0).text,
              StartsWith(std::string(incomplete_mark)));
  const Report structured = reports_in(in("hl7/dcm4che_ORU_R01_SR.hl7")).at(0);
  EXPECT_EQ(structured.patient_id + structured.encounter_id + structured.time,
            "PID_1AdmissionIDFromVisitNo2022-03-24 19:30:57");
  EXPECT_THAT(structured.text, StartsWith("The right kidney"));
  EXPECT_THAT(structured.text, HasSubstr("Renal Mass: Malignant neoplasm"));
  for (const auto* name :
       {"hl7/lfh_ORU-multiline-short.hl7", "hl7/lfh_ORU-multiline-short-mixed.hl7"}) {
    EXPECT_EQ(reports_in(in(name)).at(0).text,
              "[PII] Emergency Department\nED Encounter Arrival Date: [ADDRESS] [PERSONALNAME]:");
  }
  EXPECT_THAT(reports_in(in("hl7/ms_LRI_CBC.hl7")), IsEmpty());
  EXPECT_EQ(results_in(in("hl7")).size(), 28);
  EXPECT_THAT(results_in(in("hl7")),
              Contains("PATID1234 2011-01-04 07:34:28 26515-7 210000 {cells}/uL normal"));
  EXPECT_EQ(measurement_kind("", "26515-7", "{cells}/uL").factor, 0.001);

  const auto imaging = reports_in(in("fhir"));
  ASSERT_EQ(imaging.size(), 3);
  EXPECT_THAT(imaging[0].text, HasSubstr("The Spine L1-L4 BMD is normal."));
  EXPECT_EQ(imaging[1].text, "IMPRESSION:\nCT brains: large tumor sphenoid/clivus.");
  EXPECT_EQ(imaging[2].modality, "US");
  EXPECT_EQ(results_in(in("fhir")).size(), 17);
  EXPECT_THAT(results_in(in("fhir")), Contains("pat2 2011-03-04 06:30 718-7 176 g/L normal"));
}

RC_GTEST_FIXTURE_PROP(Feed, AnyTextSurvivesItsEscapes, ()) {
  const auto pieces = *rc::gen::container<std::vector<std::pair<std::string, std::string>>>(
      rc::gen::element<std::pair<std::string, std::string>>(
          std::pair("|", "\\F\\"), std::pair("^", "\\S\\"), std::pair("&", "\\T\\"),
          std::pair("~", "\\R\\"), std::pair("\\", "\\E\\"), std::pair("\n", "\\.br\\"),
          std::pair("\n", "~"), std::pair("\r", "\\X0D\\"), std::pair("혈", "\\XED98\\\\X88\\"),
          std::pair("", "\\H\\"), std::pair("é", "é"), std::pair("F", "F"), std::pair(".br", ".br"),
          std::pair("X0A", "X0A"), std::pair(" ", " ")));
  std::string plain = "a";
  std::string escaped = "a";
  for (const auto& [own, written] : pieces) {
    plain += own;
    escaped += written;
  }
  RC_ASSERT(text(Order{}.saying(escaped + 'z')) == plain + 'z');
}

RC_GTEST_FIXTURE_PROP(Feed, DamagedBytesGiveRowsOrAnInputError, ()) {
  std::string content = *rc::gen::element(
      Order{}.with(obx("FT", "1&IMP", R"(a\.br\b\XC3A9\)") +
                   obx("ED", "", "^TEXT^HTML^A^<p>&#x41;</p>")) +
          platelets("90"),
      resource(
          "DiagnosticReport", "A", "final",
          R"(,"issued":"2025-01-06T03:00:00Z","text":{"div":"<p>a&amp;</p>"},"contained":[{"resourceType":"Observation","id":"o","valueString":"x"}],"result":[{"reference":"Observation/o"}])") +
          resource(
              "Observation", "o", "final",
              R"(,"code":{"text":"Hb"},"effectiveDateTime":"2025-01-06","valueQuantity":{"value":9})"));
  for (int edits = *rc::gen::inRange(1, 8); edits > 0; --edits) {
    const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, content.size()));
    const char byte = *rc::gen::oneOf(rc::gen::arbitrary<char>(),
                                      rc::gen::elementOf(std::string("|^~\\&\r\x0B\x1C\"<")));
    content.replace(at, *rc::gen::inRange(0, 4), 1, byte);
  }
  try {
    for (const Report& report : reports(content))
      RC_ASSERT(is_utf8(report.text) && is_utf8(report.id));
    for (const std::string& line : results(content)) RC_ASSERT(is_utf8(line));
  } catch (const InputError& error) {
    RC_ASSERT(std::string_view(error.what()).find("feed") != std::string_view::npos);
  }
}

}  // namespace
}  // namespace clotscan::test

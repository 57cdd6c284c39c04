// Checks on the messages that bad input gets.
#pragma once

#include <gmock/gmock.h>

#include <initializer_list>
#include <string>
#include <string_view>

#include "corpora/error.h"

namespace clotscan::test {

template <typename Fault = InputError>
void expect_refusal(const auto& call, std::initializer_list<std::string_view> parts) {
  try {
    call();
    ADD_FAILURE() << "no error that says " << *parts.begin();
  } catch (const Fault& error) {
    for (const std::string_view part : parts) EXPECT_THAT(error.what(), testing::HasSubstr(part));
  }
}

}  // namespace clotscan::test

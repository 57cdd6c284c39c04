#include "models/neural/bert/windows.h"

#include <algorithm>

namespace clotscan::models::neural {

std::vector<Window> split_into_windows(std::string_view text, const nlp::SubwordEncoder& encoder,
                                       const Windowing& windowing) {
  std::vector<nlp::TokenId> ids;
  encoder.encode(text, ids);
  const std::size_t room = windowing.tokens - 2;
  if (windowing.cut) ids.resize(std::min(ids.size(), room));

  const auto divide_up = [](std::size_t a, std::size_t b) { return (a + b - 1) / b; };
  const std::size_t overlap = std::min<std::size_t>(32, room / 4);  // A long sentence.
  const std::size_t count =
      ids.size() <= room ? 1 : divide_up(ids.size() - overlap, room - overlap);
  const std::size_t length = divide_up(ids.size() + ((count - 1) * overlap), count);

  std::vector<Window> windows(count, Window{encoder.opening()});
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t start = i == 0 ? 0 : i * (ids.size() - length) / (count - 1);
    const auto own = std::span(ids).subspan(start, length);
    windows[i].insert(windows[i].end(), own.begin(), own.end());
    windows[i].push_back(encoder.closing());
  }
  return windows;
}

}  // namespace clotscan::models::neural

// A pickle that describes each tensor as a view of a storage, and the storages' bytes.
#include <minizip/unzip.h>

#include <algorithm>
#include <utility>

#include "models/neural/checkpoint/pickle.h"
#include "models/neural/checkpoint/stored_tensor.h"

namespace clotscan::models::neural {
namespace {

using Kind = PickleValue::Kind;

struct Storage {
  std::string_view bytes;
  std::shared_ptr<const void> owner;
};

using Storages = std::map<std::string, Storage, std::less<>>;

// A tensor that has yet to get its bytes.
struct View {
  std::string_view name;
  std::string_view storage;
  std::size_t offset = 0;  // In numbers.
  StoredTensor tensor;
};

std::vector<View> views_in(const PickleValue& dictionary, const ByteCursor& in) {
  constexpr std::size_t most_dimensions = 8;
  constexpr std::size_t longest_name = 1000;
  constexpr std::string_view fault = "a tensor that is described wrongly";
  const auto item = [&](const PickleValue& value, std::size_t place, Kind kind) -> auto& {
    in.require(place < value.items.size() && value.items[place]->kind == kind, fault);
    return *value.items[place];
  };
  const auto counts = [&](const PickleValue& tuple) {
    std::vector<std::size_t> numbers(tuple.items.size());
    in.require(numbers.size() <= most_dimensions, fault);
    for (std::size_t i = 0; i < numbers.size(); ++i)
      numbers[i] = item(tuple, i, Kind::number).number;
    return numbers;
  };
  in.require(dictionary.kind == Kind::dictionary, "no dictionary of weights");
  std::vector<View> views;
  for (std::size_t at = 0; at + 1 < dictionary.items.size(); at += 2) {
    const PickleValue& tensor = *dictionary.items[at + 1];
    if (tensor.kind != Kind::tensor) continue;
    const PickleValue& storage = item(tensor, 0, Kind::storage);
    const View& view = views.emplace_back(
        View{.name = item(dictionary, at, Kind::text).text,
             .storage = item(storage, 2, Kind::text).text,
             .offset = static_cast<std::size_t>(item(tensor, 1, Kind::number).number),
             .tensor = {.type = find_number_type(item(storage, 1, Kind::name).text),
                        .shape = counts(item(tensor, 2, Kind::sequence)),
                        .strides = counts(item(tensor, 3, Kind::sequence)),
                        .file = std::string(in.file)}});
    // Before PyTorch 0.4 a sixth item could make the storage a part of another.
    const bool is_whole = storage.items.size() < 6 || storage.items[5]->kind == Kind::other;
    in.require(is_whole && view.tensor.type != nullptr &&
                   view.tensor.shape.size() == view.tensor.strides.size() &&
                   std::max(view.name.size(), view.storage.size()) <= longest_name,
               fault);
  }
  return views;
}

StoredTensors join(std::vector<View> views, const Storages& storages, const ByteCursor& in) {
  StoredTensors tensors;
  for (View& view : views) {
    const auto found = storages.find(view.storage);
    const std::size_t width = view.tensor.type->bytes;
    in.require(found != storages.end() && view.offset <= found->second.bytes.size() / width,
               "a tensor without its numbers");
    view.tensor.bytes = found->second.bytes.substr(view.offset * width);
    view.tensor.owner = found->second.owner;
    tensors[std::string(view.name)] = std::move(view.tensor);
  }
  return tensors;
}

// By their names below the top folder, and below "data/" for the storages. PyTorch does not
// compress, so together they are no larger than the file.
Storages unzip(const MappedFile& file, const ByteCursor& in) {
  constexpr std::size_t longest_path = 1024;
  constexpr std::size_t most_per_read = 1 << 30;
  const std::unique_ptr<void, int (*)(void*)> zip(unzOpen64(file.name().c_str()), unzClose);
  in.require(zip != nullptr, "a zip file that is cut short");
  Storages members;
  std::size_t room = file.bytes().size();
  for (int at = unzGoToFirstFile(zip.get()); at == UNZ_OK; at = unzGoToNextFile(zip.get())) {
    unz_file_info64 info{};
    std::string path(longest_path + 1, '\0');
    in.require(unzGetCurrentFileInfo64(zip.get(), &info, path.data(), longest_path, nullptr, 0,
                                       nullptr, 0) == UNZ_OK &&
                   info.uncompressed_size <= room && unzOpenCurrentFile(zip.get()) == UNZ_OK,
               "a broken or compressed zip file");
    room -= info.uncompressed_size;
    const auto bytes = std::make_shared<std::string>(info.uncompressed_size, '\0');
    for (std::size_t done = 0; done < bytes->size();) {
      const auto wanted = static_cast<unsigned>(std::min(bytes->size() - done, most_per_read));
      const int size = unzReadCurrentFile(zip.get(), bytes->data() + done, wanted);
      in.require(size > 0, "a broken zip file");
      done += size;
    }
    in.require(unzCloseCurrentFile(zip.get()) == UNZ_OK, "a wrong checksum");
    path.resize(path.find('\0'));
    path.erase(0, path.find('/') + 1);
    members[path.starts_with("data/") ? path.substr(path.find('/') + 1) : path] = {*bytes, bytes};
  }
  return members;
}

StoredTensors read_zip(const MappedFile& file) {
  ByteCursor in{.file = file.name()};
  Storages members = unzip(file, in);
  in.require(members["byteorder"].bytes != "big", "big-endian numbers");
  in.rest = members["data.pkl"].bytes;
  return join(views_in(Pickle(in).root(), in), members, in);
}

StoredTensors read_legacy(const std::shared_ptr<const MappedFile>& file) {
  constexpr std::string_view magic = "\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19";
  constexpr std::size_t magic_pickle_size = 32;
  ByteCursor in{file->bytes(), file->name()};
  in.require(in.rest.substr(0, magic_pickle_size).find(magic) != std::string_view::npos,
             "not a file of PyTorch's");
  // The magic number, the version and a note on the machine.
  for (int skipped = 0; skipped < 3; ++skipped) const Pickle preamble(in);
  std::vector<View> views = views_in(Pickle(in).root(), in);
  std::map<std::string_view, std::size_t> widths;
  for (const View& view : views) widths[view.storage] = view.tensor.type->bytes;

  Storages storages;
  const Pickle order(in);
  for (const PickleValue* key : order.root().items) {
    in.require(widths.contains(key->text), "numbers outside the dictionary of weights");
    const auto count = in.number<std::uint64_t>();
    in.require(count <= in.rest.size(), "it ends too soon");
    storages[std::string(key->text)] = {in.take(count * widths[key->text]), file};
  }
  return join(std::move(views), storages, in);
}

}  // namespace

StoredTensors read_torch_file(const std::shared_ptr<const MappedFile>& file) {
  return file->bytes().starts_with("PK\3\4") ? read_zip(*file) : read_legacy(file);
}

}  // namespace clotscan::models::neural

#include "models/neural/checkpoint/pickle.h"

#include <algorithm>
#include <map>
#include <utility>

#include "models/neural/checkpoint/stored_tensor.h"

namespace clotscan::models::neural {
namespace {

using Kind = PickleValue::Kind;

// The instructions of protocols 2 to 5, by their names in Python's pickletools.
enum class Op : std::uint8_t {
  proto = 0x80,
  frame = 0x95,
  stop = '.',
  mark = '(',
  none = 'N',
  newtrue = 0x88,
  newfalse = 0x89,
  binfloat = 'G',
  binint = 'J',
  binint1 = 'K',
  binint2 = 'M',
  long1 = 0x8A,
  binunicode = 'X',
  short_binunicode = 0x8C,
  binstring = 'T',
  short_binstring = 'U',
  empty_tuple = ')',
  tuple = 't',
  tuple1 = 0x85,
  tuple2 = 0x86,
  tuple3 = 0x87,
  empty_list = ']',
  append = 'a',
  appends = 'e',
  empty_dict = '}',
  setitem = 's',
  setitems = 'u',
  binput = 'q',
  long_binput = 'r',
  memoize = 0x94,
  binget = 'h',
  long_binget = 'j',
  global = 'c',
  stack_global = 0x93,
  reduce = 'R',
  build = 'b',
  binpersid = 'Q',
};

constexpr std::string_view ordered_dictionary = "OrderedDict";
constexpr std::string_view rebuild_tensor = "_rebuild_tensor_v2";
constexpr std::string_view rebuild_parameter = "_rebuild_parameter";

bool is_allowed(std::string_view module, std::string_view name) {
  if (module == "collections") return name == ordered_dictionary;
  if (module == "torch._utils") return name == rebuild_tensor || name == rebuild_parameter;
  return module == "torch" && find_number_type(name) != nullptr;
}

class Machine {
 public:
  Machine(ByteCursor& in, std::deque<PickleValue>& values) : in_(in), values_(values) {}

  const PickleValue* run() {
    for (Op op = in_.number<Op>(); op != Op::stop; op = in_.number<Op>()) {
      spend(1);
      step(op);
    }
    return pop();
  }

 private:
  void step(Op op) {
    switch (op) {
      case Op::proto:
        return skip(1);
      case Op::frame:
        return skip(sizeof(std::uint64_t));
      case Op::mark:
        return marks_.push_back(stack_.size());
      case Op::binfloat:
        skip(sizeof(double));
        [[fallthrough]];
      case Op::none:
        return push({});
      case Op::newtrue:
        return push_number(1);
      case Op::newfalse:
        return push_number(0);
      case Op::binint:
        return push_number(in_.number<std::int32_t>());
      case Op::binint1:
        return push_number(in_.number<std::uint8_t>());
      case Op::binint2:
        return push_number(in_.number<std::uint16_t>());
      case Op::long1:
        return push_long(in_.take(in_.number<std::uint8_t>()));
      case Op::binunicode:
      case Op::binstring:
        return push_text(in_.number<std::uint32_t>());
      case Op::short_binunicode:
      case Op::short_binstring:
        return push_text(in_.number<std::uint8_t>());
      case Op::empty_tuple:
      case Op::empty_list:
        return push_tuple(0);
      case Op::tuple1:
        return push_tuple(1);
      case Op::tuple2:
        return push_tuple(2);
      case Op::tuple3:
        return push_tuple(3);
      case Op::tuple:
        return push_tuple(since_mark());
      case Op::append:
        return add_to(Kind::sequence, 1);
      case Op::appends:
        return add_to(Kind::sequence, since_mark());
      case Op::empty_dict:
        return push({.kind = Kind::dictionary});
      case Op::setitem:
        return add_to(Kind::dictionary, 2);
      case Op::setitems:
        return add_to(Kind::dictionary, since_mark());
      case Op::binput:
        return remember(in_.number<std::uint8_t>());
      case Op::long_binput:
        return remember(in_.number<std::uint32_t>());
      case Op::memoize:
        return remember(memory_.size());
      case Op::binget:
        return recall(in_.number<std::uint8_t>());
      case Op::long_binget:
        return recall(in_.number<std::uint32_t>());
      case Op::global: {
        const std::string_view module = line();
        return push_name(module, line());
      }
      case Op::stack_global: {
        const std::string_view name = pop()->text;
        return push_name(pop()->text, name);
      }
      case Op::reduce:
        return reduce();
      case Op::build:
        return static_cast<void>(pop());  // A dictionary's attributes.
      case Op::binpersid:
        return push_with_items(Kind::storage, *pop());
      default:
        refuse(fmt::format("the pickle instruction {:#04x}", static_cast<int>(op)));
    }
  }

  [[noreturn]] void refuse(std::string_view thing) const {
    throw InputError(
        "{} holds more than weights ({}), so it is not read; use the checkpoint's "
        "model.safetensors",
        in_.file, thing);
  }

  void spend(std::size_t steps) {
    steps_ += steps;
    in_.require(steps_ <= Pickle::most_steps, "too long a list of contents");
  }

  void skip(std::size_t size) { in_.take(size); }

  std::string_view line() {
    const std::string_view text = in_.take(in_.rest.find('\n'));
    skip(1);
    return text;
  }

  void push(PickleValue value) { stack_.push_back(&values_.emplace_back(std::move(value))); }
  void push_number(std::int64_t number) { push({.kind = Kind::number, .number = number}); }
  void push_text(std::size_t size) { push({.kind = Kind::text, .text = in_.take(size)}); }
  void push_tuple(std::size_t size) { push({.kind = Kind::sequence, .items = pop_many(size)}); }

  void push_long(std::string_view bytes) {
    std::int64_t number = !bytes.empty() && (bytes.back() & 0x80) != 0 ? -1 : 0;
    if (bytes.size() > sizeof number) return push({});
    bytes.copy(reinterpret_cast<char*>(&number), bytes.size());
    push_number(number);
  }

  void push_name(std::string_view module, std::string_view name) {
    if (!is_allowed(module, name)) refuse(shown(fmt::format("{}.{}", module, name)));
    push({.kind = Kind::name, .text = name});
  }

  void push_with_items(Kind kind, const PickleValue& source) {
    spend(source.items.size());
    push({.kind = kind, .items = source.items});
  }

  PickleValue* top() {
    in_.require(!stack_.empty(), "a broken pickle");
    return stack_.back();
  }

  const PickleValue* pop() { return pop_many(1).front(); }

  std::vector<const PickleValue*> pop_many(std::size_t count) {
    in_.require(count <= stack_.size(), "a broken pickle");
    std::vector<const PickleValue*> taken(stack_.end() - static_cast<std::ptrdiff_t>(count),
                                          stack_.end());
    stack_.resize(stack_.size() - count);
    return taken;
  }

  std::size_t since_mark() {
    in_.require(!marks_.empty() && marks_.back() <= stack_.size(), "a broken pickle");
    const std::size_t count = stack_.size() - marks_.back();
    marks_.pop_back();
    return count;
  }

  void add_to(Kind kind, std::size_t count) {
    const std::vector<const PickleValue*> items = pop_many(count);
    in_.require(top()->kind == kind, "a broken pickle");
    top()->items.insert(top()->items.end(), items.begin(), items.end());
  }

  void remember(std::size_t key) { memory_[key] = top(); }

  void recall(std::size_t key) {
    in_.require(memory_.contains(key), "a broken pickle");
    stack_.push_back(memory_[key]);
  }

  void reduce() {
    const PickleValue& arguments = *pop();
    const PickleValue& function = *pop();
    in_.require(function.kind == Kind::name, "a broken pickle");
    if (function.text == rebuild_tensor) return push_with_items(Kind::tensor, arguments);
    if (function.text == rebuild_parameter && !arguments.items.empty()) {
      return push_with_items(arguments.items[0]->kind, *arguments.items[0]);
    }
    in_.require(function.text == ordered_dictionary, "a broken pickle");
    // Python 2 passes the pairs to the constructor.
    PickleValue dictionary{.kind = Kind::dictionary};
    if (!arguments.items.empty()) {
      for (const PickleValue* pair : arguments.items[0]->items) {
        spend(1);
        in_.require(pair->items.size() == 2, "a broken pickle");
        dictionary.items.insert(dictionary.items.end(), pair->items.begin(), pair->items.end());
      }
    }
    push(std::move(dictionary));
  }

  ByteCursor& in_;
  std::deque<PickleValue>& values_;
  std::vector<PickleValue*> stack_;
  std::vector<std::size_t> marks_;
  std::map<std::size_t, PickleValue*> memory_;
  std::size_t steps_ = 0;
};

}  // namespace

Pickle::Pickle(ByteCursor& in) : root_(Machine(in, values_).run()) {}

}  // namespace clotscan::models::neural

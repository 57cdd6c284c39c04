// The product's mark and name.
import icon from "./icon.svg";

export function Logo() {
  return (
    <p class="logo">
      <img src={icon} alt="" /> Clotscan
    </p>
  );
}

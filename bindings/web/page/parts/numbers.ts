/** To so many significant digits, as it could be typed again. */
export function plain(value: number, digits = 6) {
  const short = Number(value.toPrecision(digits));
  const isExtreme = short !== 0 && (Math.abs(short) < 1e-4 || Math.abs(short) >= 1e9);
  return isExtreme ? short.toExponential().replace("+", "") : String(short);
}

/** The same for reading, with a true minus sign. Whole digits are never rounded away. */
export function figure(value: number, digits = 4) {
  const whole = Math.abs(value) < 1e9 ? Math.trunc(Math.abs(value)).toString().length : 0;
  return plain(value, Math.max(digits, whole)).replaceAll("-", "−");
}

/** With the digits that it takes to tell apart numbers which differ by `spread`. */
export function closely(value: number, spread: number) {
  const digits = spread > 0 ? Math.ceil(Math.log10(Math.abs(value) / spread)) + 2 : 4;
  return figure(value, clamp(digits, 4, 8));
}

/** A round number on an axis, which has little room. */
export function tick(value: number) {
  const [long, short] = [plain(value, 12), value.toExponential().replace("+", "")];
  return (long.length > 6 && short.length < long.length ? short : long).replaceAll("-", "−");
}

export const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

/** What was typed, if it is a finite number. */
export function typed(text: string) {
  const value = Number(text.replace("−", "-").replace(",", "."));
  return text.trim() !== "" && Number.isFinite(value) ? value : undefined;
}

/** Days since 1970 as a date, with the time of day if there is one. */
export function dateOf(days: number) {
  const moment = new Date(Math.round(days * 86_400) * 1000).toJSON() as string | null;
  return (moment ?? "").slice(0, Number.isInteger(days) ? 10 : 19).replace("T", " ");
}

export const clamp = (value: number, low: number, high: number) =>
  Math.min(high, Math.max(low, value));

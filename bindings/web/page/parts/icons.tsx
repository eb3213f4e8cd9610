const PATHS = {
  back: "M4 4v5h5M4.6 9A8 8 0 1 1 4 13",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  cut: "M8.5 8.5L20 19M8.5 15.5L20 5M9 7a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0zM9 17a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0z",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  epoch: "M4 6l6 6-6 6M11 6l6 6-6 6M20 6v12",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  link: "M10 14l4-4M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11",
  minus: "M5 12h14",
  pause: "M8 5v14M16 5v14",
  play: "M7 5l12 7-12 7z",
  plus: "M5 12h14M12 5v14",
  step: "M7 6l6 6-6 6M17 6v12",
  stop: "M6 6h12v12H6z",
  table: "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
  upload: "M12 16V5M7.5 9L12 4.5 16.5 9M5 20h14",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function Logo() {
  return (
    <svg viewBox="0 0 28 28" width="28" height="28" aria-hidden="true">
      <rect width="28" height="28" rx="7" fill="var(--blue)" />
      <path d="M8 7.5L20 14 8 20.5M8 14h12" fill="none" stroke="#fff" stroke-width="1.4" />
      {[7.5, 14, 20.5].map((y) => (
        <circle key={y} cx="8" cy={y} r="2.2" fill="#fff" />
      ))}
      <circle cx="20" cy="14" r="3.2" fill="#fff" />
    </svg>
  );
}

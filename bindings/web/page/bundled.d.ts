// What build.js supplies.

/** The worker's script. */
declare const WORKER: string;

declare module "*.csv" {
  const text: string;
  export default text;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

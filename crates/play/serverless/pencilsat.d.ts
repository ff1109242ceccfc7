// What wasm-bindgen writes for crates/site/src/lib.rs.

/** Only the first call does anything. */
export default function load(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function handle(route: string, request: string): string;
export function formula(request: string): Uint8Array<ArrayBuffer>[];

declare global {
  type Job = { route: string; body: string };
  type JobResult = { reply: string | Blob } | { refusal: string } | { crash: string };
}

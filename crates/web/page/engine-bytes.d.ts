// The bundler resolves this name to the bytes of the engine's .wasm file.
declare module "engine-bytes" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

// The package's build of Argon2 alone has no types of its own.
declare module 'hash-wasm/dist/argon2.umd.min.js' {
  const argon2: Pick<typeof import('hash-wasm'), 'argon2d' | 'argon2i' | 'argon2id'>;
  export default argon2;
}

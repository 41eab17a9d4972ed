/** The part that we use. The package has no types. */
declare module 'gifenc/dist/gifenc.js' {
  interface FrameOptions {
    first: boolean;
    palette?: number[][];
    /** In milliseconds. */
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  interface Encoder {
    writeHeader(): void;
    writeFrame(indexes: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array;
    reset(): void;
  }

  const gifenc: {
    GIFEncoder(options: { auto: boolean }): Encoder;
    quantize(rgba: Uint8Array, colors: number): number[][];
  };
  export default gifenc;
}

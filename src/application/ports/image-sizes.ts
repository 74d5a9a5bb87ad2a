export interface ImageSizes {
  /** In pixels. Undefined where the data, in base64, does not start as an image does. */
  measure(data: string): { width: number; height: number } | undefined;
}

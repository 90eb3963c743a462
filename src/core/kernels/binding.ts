export class Kernels {
  constructor(readonly module: WebAssembly.Module) {}
}

// The WebAssembly module's exports. These files are AssemblyScript; ../binding.ts is their other side.
export { planFetch, standardise, pickIntegers, lookUpTerms } from './loading';
export { pickFilled, timesLine, timesStep, timesLevel, placeProduct } from './factors';
export { setTile, setRows, score, accumulate, crossMultiply, quadraticForm } from './products';
export { sumByBin, listRows, sumListByBins, moveByBin, sumByShare, moveByShare, narrowShares } from './bins';
export { subtractProducts } from './dense';
export { logisticLoss, hingeLoss, softmaxLoss, softmaxCurvature, pickNeighbours } from './losses';

export function heapBase(): usize {
  return __heap_base;
}

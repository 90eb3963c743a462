export { runsFolder } from './store';

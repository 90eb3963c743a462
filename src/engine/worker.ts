// The entry of every thread that a session starts.
import { compileEngine } from './bytecode';

// The bundle is one function.
(compileEngine(__dirname).runInThisContext() as (load: NodeJS.Require) => void)(require);

// Declares CSS imports, so that the type check passes before Next has generated next-env.d.ts.
/// <reference types="next" />

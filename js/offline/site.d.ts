/** Put before the service worker by the build: the version, and each file's integrity hash. */
declare const SITE: { version: string; files: Record<string, string> };

// Package driver is the contract between the runtime and a backend.
//
// A backend implements [Driver] and passes it to runtime.Run. The runtime does
// the batching, atlas, text, cameras, letterboxing, key edges, mixing, pacing
// and validation, so a driver may trust every argument. All calls come from the
// game's goroutine.
//
//   - What the backend can do: [Info].
//   - What it may add to drawing: [Shaders], [Uploader], [Direct].
//   - What it may add to input: [InputMethod], [Rumbler], [SharedKeyboard].
//   - What else it may have: [Clock], [Clipboard], [Downloader], [Page].
//   - What it reports: [State].
//   - What it applies: [Window].
//   - What it draws: [Frame].
//
// Package runtimetest checks a backend against the contract.
package driver

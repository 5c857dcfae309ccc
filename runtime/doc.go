// Package runtime gives a game a window, input, drawing, sound and resources
// through one interface, [IRuntime], that behaves alike on every backend.
//
// Start with auto.Run, which picks the backend by build tag and calls the game
// with an IRuntime. The game owns the loop:
//
//	for rt.IsWindowOpen() {
//		rt.PollEvents()
//		rt.ClearWindow(color.Black)
//		rt.DrawSprite(ship, rt.MousePosition())
//		rt.UpdateWindow()
//	}
//
// By task:
//
//   - Choose the resolution, title and files: [Config].
//   - Fullscreen, scaling, frame rate: [Window].
//   - Keys, mouse, gamepads, touch, typed text: [Input].
//   - Sprites: [Graphics], [Look], [Tint].
//   - Shapes and text: [Graphics], [Color], [Vertex], [TextStyle].
//   - Scrolling and zoom: [Camera].
//   - Effects: [Graphics], [Uniform].
//   - Effects and music: [Audio].
//   - Load and unload: [Resources].
//   - The clipboard, downloads, and a web page that goes away: [System].
//   - Write a backend: [Run], [New] and package driver.
//
// Use a runtime from one goroutine, the one that it was given to.
package runtime

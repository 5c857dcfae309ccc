// Package stack keeps a game's scenes, such as the title, the play and a pause
// menu, one on top of another, and moves between them.
//
//   - Start: [Install], then [Stack.Push] the first [Scene].
//   - Change scene: [Stack.Push], [Stack.Pop], [Stack.Replace], [Stack.Reset].
//   - Hide the change: [Fade], [Wipe], [Blinds], [Iris], or a [Transition] of your own. For none, [Cut].
//   - Show a menu over the game: [Scene.Overlay].
//
// Only the top scene is updated. A stack is outside the world, so rewinding and
// saved games leave it alone. Package scene is another thing: files of entities.
package stack

// Package auto picks the backend by build tag: Ebitengine with none, GLFW and
// OpenGL with -tags glfw, and no display at all with -tags headless.
//
//   - Start a game: [Run].
//   - Learn which backend was built in: [Backend].
package auto

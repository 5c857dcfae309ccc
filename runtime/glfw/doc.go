// Package glfw is the backend on GLFW 3.3 and OpenGL 4.1, which draws each batch of sprites
// as one instanced call and uploads compressed textures as they are.
//
// It is built only with -tags glfw, and needs a C compiler; on Linux, the X11
// and OpenGL headers too.
//
//   - Start a game: Run.
//   - Put one inside a GLFW program of your own: NewHost.
package glfw

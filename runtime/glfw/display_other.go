//go:build glfw && (darwin || windows || wayland)

package glfw

const usesX11 = false

// Package browser calls the browser's own WebSocket and RTCPeerConnection. It is empty on other platforms.
//
// The libraries that package room uses on the desktop can wrap these too, but they then still
// link HTTP, TLS and DTLS, which would add half a megabyte to a game's download.
package browser

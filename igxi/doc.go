// Package igxi reads and writes IGXI texture files. A file holds one texture in
// several formats, with its mips and layers, laid out so that a machine reads
// only the format and size that it can use and hands the bytes to its GPU.
package igxi

// Tiny is the quickest program to build. Given an argument, it panics with it.
package main

import "os"

func main() {
	if len(os.Args) > 1 {
		panic(os.Args[1])
	}
	println("tiny ran")
}

// Reader prints the file data/a.txt that was shipped with it.
package main

import (
	"log"
	"os"

	"github.com/sortie/sortie/assets/vfs"
)

func main() {
	data, err := vfs.ProgramDir("data")
	if err != nil {
		log.Fatal(err)
	}
	text, err := vfs.New(data).ReadFile("a.txt")
	if err != nil {
		log.Fatal(err)
	}
	os.Stdout.Write(text)
}

package download_test

import (
	"embed"
	"fmt"

	"github.com/sortie/sortie/assets/download"
)

//go:embed testdata/data
var embedded embed.FS

func ExampleLater() {
	// A page would fetch every text file but one behind the game's first frames.
	files := download.Later(embedded, "testdata/data/*.txt !testdata/data/now.txt")
	fmt.Println(download.Ready(files, "testdata/data/now.txt"))
	// Output: true
}

package httpfs_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"testing/fstest"

	"github.com/sortie/sortie/assets/httpfs"
	"github.com/sortie/sortie/assets/vfs"
)

func ExampleDir() {
	server := httptest.NewServer(http.FileServerFS(fstest.MapFS{"news/today.txt": {Data: []byte("A new stage!")}}))
	defer server.Close()

	news, err := httpfs.Dir(context.Background(), server.URL+"/news", httpfs.Options{})
	if err != nil {
		log.Print(err)
		return
	}
	news.Prefix = "online" // so that no other name costs a request
	text, err := vfs.New(vfs.Dir("data"), news).ReadFile("online/today.txt")
	fmt.Println(string(text), err)
	// Output: A new stage! <nil>
}

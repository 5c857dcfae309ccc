// Online is air hockey for two. With no flag, WASD and the arrow keys share the keyboard.
// Run it with -host :7777, and give the invitation that it prints to another's -join.
package main

import (
	"context"
	"flag"
	"log"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

var config = runtime.Config{Title: "online", Width: 640, Height: 360}

var (
	host = flag.String("host", "", "serve a room at this address")
	join = flag.String("join", "", "join by this invitation")
)

func main() {
	flag.Parse()
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime) error {
	e, err := newGame(rt)
	if err != nil {
		return err
	}
	if *host == "" && *join == "" {
		e.Actions.Seat(1, engine.RightKeys)
		return e.Run()
	}
	link, err := connect()
	if err != nil {
		return err
	}
	defer link.Wait()
	log.Println("invitation:", link.Invitation())
	session := netplay.Install(e, link, netplay.Options{MaxPlayers: 2})
	defer session.Close()
	return e.Run()
}

func connect() (*room.Link, error) {
	if *join != "" {
		return room.Join(context.Background(), *join)
	}
	return room.Host(context.Background(), *host)
}

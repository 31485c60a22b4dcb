// H2 uses a database that is written in Java from Go, through JDBC. It needs Debian's libh2-java.
//
//	go run ./examples/h2
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"time"

	"github.com/lungo-vm/lungo"
)

func main() {
	jar := flag.String("jar", "/usr/share/java/h2.jar", "the jar of H2")
	flag.Parse()
	if err := run(context.Background(), *jar); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, jar string) (err error) {
	vm, err := lungo.New(ctx, lungo.WithClassPath(jar), lungo.WithMaxHeap(256<<20))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, vm.Close(ctx)) }()

	drivers, err := vm.Class(ctx, "java.sql.DriverManager")
	if err != nil {
		return err
	}
	db, err := lungo.Call[*lungo.Object](ctx, drivers, "getConnection", "jdbc:h2:mem:")
	if err != nil {
		return err
	}
	if _, err := execute(ctx, db, "create table moon(name varchar primary key, planet varchar, km double)"); err != nil {
		return err
	}
	for _, moon := range [][]any{{"Io", "Jupiter", 3643.2}, {"Europa", "Jupiter", 3121.6}, {"Titan", "Saturn", 5149.5}, {"Io", "Saturn", 0}} {
		_, err := execute(ctx, db, "insert into moon values(?, ?, ?)", moon...)
		if e, ok := errors.AsType[*lungo.Exception](err); ok && e.InstanceOf("java.sql.SQLIntegrityConstraintViolationException") {
			fmt.Println("there is a moon called", moon[0], "already")
		} else if err != nil {
			return err
		}
	}
	if err := printRows(ctx, db, "select planet, max(km) from moon where km > ? group by planet order by planet", 1000); err != nil {
		return err
	}

	hurried, cancel := context.WithTimeout(ctx, 200*time.Millisecond)
	defer cancel()
	fmt.Println("a query without end:", printRows(hurried, db, "select 'sum', sum(mod(x, 7)) from system_range(1, 1e18)"))
	return nil
}

// execute returns the statement, which has any rows.
func execute(ctx context.Context, db *lungo.Object, sql string, args ...any) (*lungo.Object, error) {
	statement, err := lungo.Call[*lungo.Object](ctx, db, "prepareStatement", sql)
	if err != nil {
		return nil, err
	}
	for i, arg := range args {
		if _, err := statement.Call(ctx, "setObject", i+1, arg); err != nil {
			return nil, err
		}
	}
	_, err = statement.Call(ctx, "execute")
	return statement, err
}

// printRows is for a query of a name and a number.
func printRows(ctx context.Context, db *lungo.Object, sql string, args ...any) error {
	statement, err := execute(ctx, db, sql, args...)
	if err != nil {
		return err
	}
	rows, err := lungo.Call[*lungo.Object](ctx, statement, "getResultSet")
	if err != nil {
		return err
	}
	next, errNext := lungo.Bind0[bool](ctx, rows, "next")
	getString, errString := lungo.Bind1[int, string](ctx, rows, "getString")
	getDouble, errDouble := lungo.Bind1[int, float64](ctx, rows, "getDouble")
	if err := errors.Join(errNext, errString, errDouble); err != nil {
		return err
	}
	for {
		if more, err := next(ctx); !more {
			return err
		}
		name, errName := getString(ctx, 1)
		number, errNumber := getDouble(ctx, 2)
		if err := errors.Join(errName, errNumber); err != nil {
			return err
		}
		fmt.Println(name, number)
	}
}

package banrye;

import java.io.*;
import java.nio.file.Path;

/** Stands in for the constructors that name a file: each opens this run's input or output. */
public final class Redirect {
    private static final String INPUT = System.getenv("BANRYE_INPUT");
    private static final String OUTPUT = System.getenv("BANRYE_OUTPUT");

    /** The trivial program. */
    public static void main(String[] arguments) { System.out.println("#1 0"); }

    /** Every path is the input's. Whatever opens one for writing is given the output instead. */
    public static File File(Object... path) {
        return new File(INPUT) {
            @Override public boolean delete() { return true; }
        };
    }

    public static Path Path(Object... path) { return File(path).toPath(); }
    public static Path outputPath() { return new File(OUTPUT).toPath(); }
    public static java.net.URL Resource(String name) {
        try { return new File(INPUT).toURI().toURL(); } catch (IOException error) { throw new UncheckedIOException(error); }
    }
    public static InputStream ResourceAsStream(String name) {
        try { return new FileInputStream(INPUT); } catch (IOException error) { throw new UncheckedIOException(error); }
    }
    public static FileReader FileReader(Object... path) throws FileNotFoundException { return new FileReader(INPUT); }
    public static FileWriter FileWriter(Object... path) throws IOException { return new FileWriter(OUTPUT, true); }
    public static RandomAccessFile RandomAccessFile(Object path, String mode) throws FileNotFoundException { return new RandomAccessFile(INPUT, mode); }

    public static FileInputStream FileInputStream(FileDescriptor file) { return new FileInputStream(file); }
    public static FileInputStream FileInputStream(Object... path) throws FileNotFoundException { return new FileInputStream(INPUT); }
    public static FileOutputStream FileOutputStream(FileDescriptor file) { return new FileOutputStream(file); }
    public static FileOutputStream FileOutputStream(Object... path) throws FileNotFoundException { return new FileOutputStream(OUTPUT, true); }

    public static PrintStream PrintStream(OutputStream out) { return new PrintStream(out); }
    public static PrintStream PrintStream(OutputStream out, boolean flush) { return new PrintStream(out, flush); }
    public static PrintStream PrintStream(OutputStream out, boolean flush, String encoding) throws UnsupportedEncodingException { return new PrintStream(out, flush, encoding); }
    public static PrintStream PrintStream(Object... path) throws FileNotFoundException { return new PrintStream(FileOutputStream()); }

    public static PrintWriter PrintWriter(OutputStream out) { return new PrintWriter(out); }
    public static PrintWriter PrintWriter(OutputStream out, boolean flush) { return new PrintWriter(out, flush); }
    public static PrintWriter PrintWriter(Writer out) { return new PrintWriter(out); }
    public static PrintWriter PrintWriter(Writer out, boolean flush) { return new PrintWriter(out, flush); }
    public static PrintWriter PrintWriter(Object... path) throws FileNotFoundException { return new PrintWriter(FileOutputStream()); }
}

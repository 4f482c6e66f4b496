package banrye;

import java.io.*;
import java.nio.file.*;
import java.util.*;

/** Stands in for the constructors that name a file: each opens this run's input, or a scratch file. */
public final class Redirect {
    private static final String INPUT = System.getenv("BANRYE_INPUT");
    private static final String OUTPUT = System.getenv("BANRYE_OUTPUT");

    /** The trivial program. */
    public static void main(String[] arguments) { System.out.println("#1 0"); }

    /** The name that the solution gave each File and Path. All of them lead to the input. */
    private static final Map<Object, String> NAMES = Collections.synchronizedMap(new IdentityHashMap<Object, String>());

    private static <T> T named(T file, Object... parts) {
        StringBuilder name = new StringBuilder();
        for (Object part : parts) name.append(NAMES.getOrDefault(part, String.valueOf(part)));
        NAMES.put(file, name.toString());
        return file;
    }

    /** Whatever opens a file for writing is given this instead. */
    private static File scratch(Object file) {
        return new File(OUTPUT, Integer.toHexString(NAMES.getOrDefault(file, String.valueOf(file)).hashCode()));
    }

    public static File File(Object... path) {
        return named(new File(INPUT) {
            @Override public boolean delete() { return true; }
            @Override public Path toPath() { return named(super.toPath(), this); }
        }, path);
    }

    public static Path Path(Object... path) { return File(path).toPath(); }

    /** These stand in for the methods of Files that change a file. */
    public static OutputStream newOutputStream(Path path, Object... options) throws IOException { return FileOutputStream(path); }
    public static BufferedWriter newBufferedWriter(Path path, Object... options) throws IOException { return new BufferedWriter(FileWriter(path)); }
    public static Path writeString(Path path, CharSequence text, Object... options) throws IOException { return write(path, text.toString().getBytes("UTF-8")); }
    public static Path write(Path path, byte[] bytes, Object... options) throws IOException {
        try (OutputStream out = FileOutputStream(path)) { out.write(bytes); }
        return path;
    }
    public static Path write(Path path, Iterable<? extends CharSequence> lines, Object... options) throws IOException {
        for (CharSequence line : lines) writeString(path, line + "\n");
        return path;
    }
    public static void delete(Path path) throws IOException { deleteIfExists(path); }
    public static boolean deleteIfExists(Path path) throws IOException { return scratch(path).delete(); }

    public static java.net.URL Resource(String name) {
        try { return new File(INPUT).toURI().toURL(); } catch (IOException error) { throw new UncheckedIOException(error); }
    }
    public static InputStream ResourceAsStream(String name) {
        try { return new FileInputStream(INPUT); } catch (IOException error) { throw new UncheckedIOException(error); }
    }
    public static FileReader FileReader(Object... path) throws FileNotFoundException { return new FileReader(INPUT); }
    public static FileWriter FileWriter(Object... path) throws IOException { return new FileWriter(scratch(path[0]), true); }
    public static RandomAccessFile RandomAccessFile(Object path, String mode) throws FileNotFoundException { return new RandomAccessFile(INPUT, mode); }

    public static FileInputStream FileInputStream(FileDescriptor file) { return new FileInputStream(file); }
    public static FileInputStream FileInputStream(Object... path) throws FileNotFoundException { return new FileInputStream(INPUT); }
    public static FileOutputStream FileOutputStream(FileDescriptor file) { return new FileOutputStream(file); }
    public static FileOutputStream FileOutputStream(Object... path) throws FileNotFoundException { return new FileOutputStream(scratch(path[0]), true); }

    public static PrintStream PrintStream(OutputStream out) { return new PrintStream(out); }
    public static PrintStream PrintStream(OutputStream out, boolean flush) { return new PrintStream(out, flush); }
    public static PrintStream PrintStream(OutputStream out, boolean flush, String encoding) throws UnsupportedEncodingException { return new PrintStream(out, flush, encoding); }
    public static PrintStream PrintStream(Object... path) throws FileNotFoundException { return new PrintStream(FileOutputStream(path[0])); }

    public static PrintWriter PrintWriter(OutputStream out) { return new PrintWriter(out); }
    public static PrintWriter PrintWriter(OutputStream out, boolean flush) { return new PrintWriter(out, flush); }
    public static PrintWriter PrintWriter(Writer out) { return new PrintWriter(out); }
    public static PrintWriter PrintWriter(Writer out, boolean flush) { return new PrintWriter(out, flush); }
    public static PrintWriter PrintWriter(Object... path) throws FileNotFoundException { return new PrintWriter(FileOutputStream(path[0])); }
}

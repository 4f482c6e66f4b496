//! `banrye check` on whole solutions in five languages. Run these one at a time, as each uses every core.

mod support;

use support::{Sandbox, check};

#[test]
#[ignore = "slow; needs g++, javac, python3 and rustc"]
fn every_field_fault_is_caught() {
    let faults = [
        ("bricks-fewer-than-shots.py", "Wrong answer"),
        ("bricks-late-gravity.rs", "Likely mistake: bricks fall only after the last shot"),
        ("bricks-no-bricks.java", "Likely mistake: the minimum is never updated"),
        ("bricks-read-before-check.cpp", "Undefined behaviour at bricks-read-before-check.cpp:"),
        ("bricks-small-queue.c", "Finding bricks-"),
        ("pinball-deep-recursion.cpp", "overflows the judge's 1 MB stack"),
        ("pinball-shared-memo.java", "shared between starts"),
        ("pinball-stale-black-hole.cpp", "State leak"),
        ("pinball-start-into-wall.c", "Wrong answer"),
        ("pinball-wormholes-in-line.rs", "Finding pinball-"),
    ];
    for (name, phrase) in faults {
        check(&format!("faulty/{name}"), "").gives(1, &[phrase]);
    }
}

#[test]
#[ignore = "slow; needs g++, javac, python3 and rustc"]
fn correct_solutions_pass() {
    for name in [
        "bricks.c",
        "bricks.cpp",
        "bricks.py",
        "Bricks.java",
        "pinball.cpp",
        "pinball.py",
        "pinball.rs",
        "Pinball.java",
    ] {
        check(&format!("correct/{name}"), "--time 5s").gives(0, &["PASS"]);
    }
}

/// Each reads and writes named files, and answers 2, which is right for `BOARD`. `HERE` is the user's folder.
const HABITS: [(&str, &str); 11] = [
    (
        "Resource.java",
        "class A { public static void main(String[] a) { System.out.println(\"#\" + new java.util.Scanner(A.class.getResourceAsStream(\"in.txt\")).nextInt() + \" 2\"); } }",
    ),
    (
        "path.py",
        "import pathlib\nhere = pathlib.Path(__file__).parent\nprint('#' + (here / 'cases.txt').open().read()[0], len((here / 'a').read_text()) // 9)\n",
    ),
    (
        "Nio.java",
        "import java.nio.file.*;\nclass A { public static void main(String[] a) throws Exception {\n\
      Files.write(Path.of(\"HERE/written.txt\"), (\"#\" + Files.readAllLines(Paths.get(\"res/about_input.txt\")).get(0) + \" 2\").getBytes()); } }",
    ),
    (
        "Own.java",
        "class Path { static int of(int a) { return a; } public static void main(String[] a) { System.out.println(\"#1 \" + Path.of(2)); } }",
    ),
    (
        "벽돌 깨기.c",
        "#include \"pch.h\"\n#include <iostream>\nusing namespace std;\n// 입력\nvoid main() { FILE *f; int t;\n\
      freopen_s(&f, \"C:\\\\입력\\\\input.txt\", \"r\", stdin); freopen(\"HERE/out.txt\", \"w\", stdout); scanf_s(\"%d\", &t); cout << '#' << t << \" 2\\n\"; }",
    ),
    (
        "streams.cpp",
        "#include <fstream>\nint size, data;\nbool open[4];\nusing namespace std;\nint main() { ifstream in(\"../input.txt\"); ofstream out(\"HERE/out.txt\"); in >> size; out << '#' << size << \" 2\\n\"; }",
    ),
    (
        "-log.c",
        "#include <stdio.h>\n#include <conio.h>\nint close;\nint main(void) { int new; getch(); freopen(\"in\", \"r\", stdin); fscanf(fopen(\"in\", \"rt\"), \"%d\", &new); fputs(\"debug\", fopen(\"HERE/out.txt\", \"w\")); printf(\"#%d 2\\n\", new); }",
    ),
    (
        "5656 풀이.java",
        "package 알고리즘.swea;\nimport java.io.*;\nimport 알고리즘.swea.벽돌.칸;\npublic class 벽돌 { static class 칸 {}\n public static void main(String[] a) throws Exception {\n\
      System.setIn(new FileInputStream(\"res/\" + \"input.txt\")); PrintWriter out = new PrintWriter(\"HERE/out.txt\");\n\
      out.println(\"#\" + new java.util.Scanner(System.in).nextInt() + \" 2\"); out.close(); } }",
    ),
    (
        "Other.java",
        "import java.io.*;\npublic class Main { public static void main(String[] a) throws IOException {\n\
      BufferedReader in = new BufferedReader(new FileReader(new File(\"../input.txt\")));\n\
      PrintWriter out = new PrintWriter(new OutputStreamWriter(System.out)); out.println(\"#\" + in.readLine() + \" 2\"); out.flush(); } }",
    ),
    (
        "풀이 (1).py",
        "# -*- coding: cp949 -*-\n# 벽돌\nimport sys\nsys.stdin = open('입력/' + 'input.txt')\nsys.stdout = open('HERE/out.txt', 'w')\nif __name__ == '__main__':\n    print(f'#{input()} 2')\n",
    ),
    (
        "my main.rs",
        "fn main() { let input = std::fs::read_to_string(\"../input.txt\").unwrap(); std::fs::write(\"HERE/out.txt\", format!(\"#{} 2\\n\", &input[..1])).unwrap(); }",
    ),
];

#[test]
#[ignore = "slow; needs g++, javac, python3 and rustc"]
fn habits_need_no_edits_and_touch_nothing() {
    for (name, source) in HABITS {
        let here = Sandbox::new();
        let source = source.replace("HERE", here.path("").to_str().unwrap()).replace('\n', "\r\n");
        let bytes = encoding_rs::EUC_KR.encode(&source).0;
        here.write(name, &bytes).write("in.txt", support::BOARD);
        here.run(&format!("check bricks --input in.txt './{name}'"))
            .gives(0, &["no findings in 1 case"]);
        assert_eq!(std::fs::read(here.path(name)).unwrap(), *bytes);
        assert_eq!(
            std::fs::read_dir(here.path("")).unwrap().count(),
            3,
            "{name} wrote beside itself"
        );
    }
}

#[test]
#[ignore = "needs BANRYE_SHARED"]
fn the_blogs_programs_fail_at_their_known_lines_or_pass() {
    let blog = std::env::var("BANRYE_SHARED")
        .expect("set BANRYE_SHARED to the folder of originals")
        + "/blog";
    let here = Sandbox::new();
    here.run(&format!("check pinball '{blog}/pinball.cpp' --time 4s")).gives(0, &[]);
    for (name, lines) in
        [("bfs", &[59, 74, 104, 155][..]), ("dfs", &[33, 104]), ("recursive", &[132, 185])]
    {
        let output = here
            .run(&format!("check bricks '{blog}/bricks-{name}.cpp' --time 3s"))
            .gives(1, &[])
            .stdout;
        assert!(
            lines.iter().any(|line| output
                .contains(&format!("Undefined behaviour at bricks-{name}.cpp:{line}:"))),
            "{output}"
        );
    }
}

// Files that appear whole or not at all.

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <array>
#include <set>
#include <thread>

#include "assay/format/live_file.hpp"
#include "assay/format/named_file.hpp"
#include "assay/format/result_file.hpp"
#include "whole_run.hpp"

namespace assay::format {
namespace {

namespace fs = std::filesystem;
using bench::text_of;

TEST(ResultFile, AppearsOnlyWhenWrittenAndReplacesNothing) {
  const test::ScratchFolder folder;
  ResultFile first(folder.path() / "new", "node-0"), racing(folder.path() / "new", "node-0");
  EXPECT_TRUE(fs::is_empty(folder.path() / "new"));
  const auto path = first.write("first");
  EXPECT_EQ(path.filename(), "node-0.json");
  EXPECT_EQ(racing.write("the second").filename(), "node-0.2.json");
  EXPECT_EQ(first.write("again"), path);
  EXPECT_EQ(text_of(path), "again");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path() / "new"), {}), 2);
  EXPECT_THROW(ResultFile(folder.path() / "new", "node-0"), UsageError);
  EXPECT_THROW(ResultFile(path / "below a file", "node-0"), UsageError);
}

TEST(ResultFile, RunsThatEndTogetherEachKeepTheirOwn) {
  const test::ScratchFolder folder;
  std::vector<ResultFile> files(8, {folder.path(), "node-0"});
  std::vector<std::thread> runs(files.size());
  for (std::size_t run = 0; run < runs.size(); ++run) {
    runs[run] = std::thread([&, run] { files[run].write(std::to_string(run)); });
  }
  for (std::thread& run : runs) run.join();
  std::multiset<std::string> texts;
  for (const auto& entry : fs::directory_iterator(folder.path())) texts.insert(text_of(entry));
  EXPECT_THAT(texts, testing::ElementsAre("0", "1", "2", "3", "4", "5", "6", "7"));
}

/// From now on this thread gets the answer that FAT and many FUSE mounts give to a hard link.
void do_without_hard_links() {
#ifdef SYS_link
  constexpr unsigned older_call = SYS_link;
#else
  constexpr unsigned older_call = SYS_linkat;
#endif
  std::array<sock_filter, 5> steps{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_linkat, 2, 0),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, older_call, 1, 0),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM)}};
  const sock_fprog filter{steps.size(), steps.data()};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

TEST(ResultFile, NeedsNoHardLinks) {
  const test::ScratchFolder folder;
  folder.write("target", "");
  std::error_code refusal;
  std::thread([&] {
    do_without_hard_links();
    fs::create_hard_link(folder.path() / "target", folder.path() / "link", refusal);
    EXPECT_NO_THROW(static_cast<void>(ResultFile(folder.path(), "node-0").write("rows")));
  }).join();
  if (!refusal) GTEST_SKIP() << "this kernel cannot take hard links away from a thread";
  EXPECT_EQ(text_of(folder.path() / "node-0.json"), "rows");
}

TEST(LiveFile, ReadsAsAnIncompleteResultAfterEveryStepAndIsSeldomWrittenAnew) {
  const test::ScratchFolder folder;
  ResultFile file(folder.path(), "live");
  std::size_t bytes_published = 0;
  LiveFile live([&](std::string_view text) {
    bytes_published += text.size();
    return file.write(text);
  });
  std::string entries;
  for (std::size_t row = 0; row < 300; ++row) {
    const std::string name =
        row % 7 == 0 ? std::string(999, '\x01') : "\"row\" " + std::to_string(row);
    live.note(name);
    const std::string entry = R"({"real_time": 1, "name": ")" +
                              std::string(row == 9 ? 5000 : 700, 'a') + std::to_string(row) + "\"}";
    entries += (row > 0 ? "," : "") + entry;
    if (!live.append(entry))
      live.rewrite(R"({"context": {"date": "x"}, "benchmarks": [)" + entries + "]}",
                   {{"key", "a\n\"b"}});
    if (row > 30 && row % 50 != 49) continue;
    const report::Results results = bench::results_in(folder.path() / "live.json");
    ASSERT_EQ(results.rows.size(), row + 1);
    EXPECT_THAT(results.context.incomplete, testing::HasSubstr(row % 7 == 0 ? "\\x01" : name));
    EXPECT_EQ(results.context.settings.at("key"), "a\n\"b");
  }
  EXPECT_LT(bytes_published, 6 * entries.size());
}

TEST(NamedFile, ReplacesWhatALinkLeadsToAndKeepsItsPermissions) {
  const test::ScratchFolder folder;
  const fs::path file = folder.path() / "runs/monday", link = folder.path() / "latest";
  folder.write(file, "earlier");
  const fs::perms its_own = fs::perms::owner_all | fs::perms::group_write;
  fs::permissions(file, its_own);
  fs::create_symlink("runs/monday", link);
  const NamedFile named(link);
  EXPECT_EQ(text_of(file), "earlier");
  named.write("new");
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(text_of(file), "new");
  EXPECT_EQ(fs::status(file).permissions(), its_own);
}

TEST(NamedFile, AppendsToAnOpenDescriptor) {
  const test::ScratchFolder folder;
  folder.write("log", "before, ");
  const int log = open((folder.path() / "log").c_str(), O_WRONLY);
  NamedFile("/dev/fd/" + std::to_string(log)).write("after");
  close(log);
  EXPECT_EQ(text_of(folder.path() / "log"), "before, after");
}

TEST(NamedFile, RefusesAtOnceWhatItCouldNotWrite) {
  const test::ScratchFolder folder;
  const auto expect_refused = [](const fs::path& path, const char* cause) {
    EXPECT_THAT([&] { NamedFile{path}; },
                testing::ThrowsMessage<UsageError>(testing::HasSubstr(cause)));
  };
  fs::create_symlink("loop", folder.path() / "loop");
  expect_refused(folder.path(), "Is a directory");
  expect_refused(folder.path() / "no/file", "No such file");
  expect_refused(folder.path() / "loop", "symbolic links");
}

}  // namespace
}  // namespace assay::format

- id: aerc-05ec40d
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 05ec40d81d02475237d71c0c33d5026cf101ba61
  half: seen
  fix: b630cd1d2a952ced64ec47d6bbee6afd80d2d45e
  fault: The parser also runs on the empty default, and stat("") fails, so the program does not start
    unless the option is set.
- id: aerc-063c19b
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 063c19b619c2fb45f782f27c4c0a59a9774aa694
  half: unseen
  fix: cb95b819b73d48ccc73eb17f7526e4286ee88867
  fault: The own address leaves the set of seen recipients after To is built, so replying to all on one's
    own message lists that address again.
- id: aerc-3381ab1
  kind: clean
  repository: https://github.com/rjarry/aerc
  commit: 3381ab129d026efea745025cd6cf7c8d1df70210
  half: unseen
- id: aerc-65dc87d
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 65dc87db62935950550f6c01f5966d402477852e
  half: dropped
  fix: d7954c2ba6608084342feef064778defab7d9f3e
  fault: Header patterns are now cut at the first dot, so a pattern that holds a dot no longer works.
- id: aerc-66cf16c
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 66cf16c4b6218745d82e4a58fba97f9092ca33fb
  half: unseen
  fix: 44048c1c8e3c879a634964c6a702a74d2bd074dc
  fault: Other split-view code (updateSplitView, closeSplit) still assumes the sidebar's column, so with
    it hidden a split crashes or the sidebar comes back.
- id: aerc-6b97085
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 6b97085ae5ec04eacbe4fa35b8b92ba1277c4ce5
  half: seen
  fix: 7766b4b3334f5d657444a7eca69cc0e7bef795c9
  fault: Remove now calls Show and Focus on the closing tab, which deadlocks when the composer removes
    its own tab while it holds its lock.
- id: aerc-6baffcd
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 6baffcdae5da6697e76f9ad79d5b58694b432e74
  half: seen
  fix: 70bd4678d062ae687e3b7761930225aaf7b750a8
  fault: The filters read a message's Envelope without checking it, so a message that is not fully loaded
    causes a panic.
- id: aerc-8d47047
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 8d4704775b1eadf0278f65d51b0dc22d376f4ba3
  half: dropped
  fix: 1d5551bcd93b9ab1773851964b971fa4342bedc6
  fault: The loaded flag is never set for threaded directories, so they no longer ring for new mail.
- id: aerc-8fc6ddd
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 8fc6ddd292ca4ccc29b64bd2d3b83da6b676b40e
  half: unseen
  fix: 55e9db303ec77b4174c77b565f4d969f76876604
  fault: Message updates are ignored for every message that is being expunged, also during a move, where
    they are needed.
- id: aerc-9dc8e98
  kind: clean
  repository: https://github.com/rjarry/aerc
  commit: 9dc8e98b1bf5d4f704def9e6983909bb1ab86e60
  half: seen
- id: aerc-e54ba51
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: e54ba517bba17be42f35d426fa23688dbef7989d
  half: dropped
  fix: 80bb28019d52ba07311f71c4c6f2d5277239cb0b
  fault: CheckMail runs in the background but now gets the loop's Done at once, so it is reported as finished
    too early.
- id: aerc-e9852a2
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: e9852a25582396c1ae9dc0d88b7898cf78e19d40
  half: dropped
  fix: 9b605c08cc2255e4ae0acd6268cfe5643a9bed71
  fault: The new UID text drops the zero padding, so UIDs, which are compared as strings, sort in the
    wrong order.
- id: firecracker-2b90129
  kind: clean
  repository: https://github.com/firecracker-microvm/firecracker
  commit: 2b90129e2c2c85f5ecc72befa582d3526532c09f
  half: seen
- id: firecracker-51bbc77
  kind: clean
  repository: https://github.com/firecracker-microvm/firecracker
  commit: 51bbc777e982d956e198babd027273c63fdde90f
  half: unseen
- id: firecracker-548d792
  kind: regression
  repository: https://github.com/firecracker-microvm/firecracker
  commit: 548d792245256e52d38868a883d062c773794936
  half: unseen
  fix: 753a817adc7a8b986ae34467264c523f3e55de1a
  fault: A device reset now takes the resource allocator's lock under the bus lock, while hotplug takes
    them in the other order, so the two can deadlock.
- id: firecracker-d835805
  kind: regression
  repository: https://github.com/firecracker-microvm/firecracker
  commit: d8358055d4b2046fe86095cc11fb840f147417cf
  half: seen
  fix: 2167247b5572a45ba9d920cd5e70fc9d02249b41
  fault: The offset is an unchecked sum of region sizes from the snapshot, so a corrupt snapshot overflows
    it.
- id: fish-109ef88
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: 109ef888313dbfac846850f6b046fa4053a92219
  half: seen
  fix: d2b2c5286aa71a387a62f43a6a8767848a425c41
  fault: Function keys now have descending code points, which breaks code elsewhere that takes F1 to F12
    as an ascending range.
- id: fish-32c36aa
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: 32c36aa5f848f664a306da9c0bf06619028f8dd0
  half: dropped
  fix: a958f23f637c8abdc48bea17c09a6d97fac0bc15
  fault: The commandline builtin now needs an interactive session, so it fails inside `read` in a non-interactive
    shell, and pasting there breaks.
- id: fish-4f3d642
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: 4f3d6427ce021ed509907c4a30bf2e63b5b4a31d
  half: seen
  fix: 24e216ae82ff65d6adcd30be62a97836bd3cdd93
  fault: When the process at the cursor has no token yet, as just after an opening parenthesis, history
    is not searched and no autosuggestion appears.
- id: fish-64196a2
  kind: clean
  repository: https://github.com/fish-shell/fish-shell
  commit: 64196a2a9ed0e0857e703a2e802cf9b870922c20
  half: seen
- id: fish-6f05324
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: 6f0532460a5be9c06fb15caa1f00e716ecef6420
  half: unseen
  fix: 15065255e9726a145e50f97ae5440ec8e7c73209
  fault: With no argument, `theme show` no longer lists the themes in the user's own folder.
- id: fish-78f4541
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: 78f4541116e366c65343de881ed23d438b7c0fe5
  half: dropped
  fix: 6a2f531f9be8a0635d19f2ee882539195971020d
  fault: After an edit is applied to a case-insensitive suggestion, its range moves but the count of matched
    code points does not, so the next edit uses a stale count.
- id: fish-82c4896
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: 82c4896809c9557fbe70c68790ed4361db4c361e
  half: unseen
  fix: cad42a0e538aaa16e28c20724a981040e33b460e
  fault: A pager selection now undoes any transient edit, also one left by history search, so completing
    after a history search wipes the command line.
- id: fish-c3a9edc
  kind: clean
  repository: https://github.com/fish-shell/fish-shell
  commit: c3a9edceac3a74db2905d33ab5161904d42c7afd
  half: unseen
- id: fish-c54131c
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: c54131c8c5e23a346c9c8d008252aa648cec6996
  half: unseen
  fix: 7db955374ba8703a2af5321d11e003b95381eed5
  fault: A suggestion may now fill the line exactly, which wraps the cursor, and the height left for the
    pager comes out one line short.
- id: fish-ca21872
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: ca21872d1447b584c7a6a5ec657017f3d2ce2551
  half: dropped
  fix: 039011bc817492f4c44aaaf5fa56c02b79c58107
  fault: Accepting a whole suggestion now only appends its tail, so the case of what was typed is no longer
    corrected.
- id: fish-f36f757
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: f36f757fa675a574ee9b860087967d6b5faf6edb
  half: seen
  fix: acf9ba41958469597d5301cc809425c6c50dd8dc
  fault: For an ephemeral item with paths, automatic saving is disabled and never enabled again, so history
    is not saved for the rest of the session.
- id: fish-fab397e
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: fab397e7546ec92c9fd160e23e505aa7b57d1449
  half: dropped
  fix: fa8a2ee265f40f7f5b2534e746d451d03b911a2a
  fault: A token that repeats a short option, such as -vv, now counts as invalid, so no further short
    options are offered for it.
- id: fish-fbad0ab
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: fbad0ab50afeecb86ffb4f46fcc59ec7bba28c26
  half: dropped
  fix: 810a7070697045482b8a9c976aced7592b331785
  fault: The omitted-newline mark became a UTF-8 str, so the unchanged width function now gives its bytes
    (3), not its characters (1), and the padding is short.
- id: gnome-0cfdd9f
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: 0cfdd9f1a12e12ddbf3a5c2a21045728d01f7245
  half: unseen
  fix: d4af383159598a11bcdeef1f58df72e361d23fea
  fault: With touch scrolling off, the pan gesture stays enabled and consumes the events that other swipe
    handlers need.
- id: gnome-0f90346
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: 0f90346872477d91a3e0be605a55bca1d163d735
  half: seen
  fix: b154abd6608ecd64916fdfeea70eb72e1f9686df
  fault: Reapplying passes the layout's info where its id is expected, so changed XKB options and models
    are not applied.
- id: gnome-240aa91
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: 240aa910dc842098c843cad498572660aee0c66f
  half: dropped
  fix: 7c7d62510fbf46e94fcc54be152ff163a2808e87
  fault: Transitions have no destroy signal and are never disconnected, so the signal tracker keeps every
    one until shutdown.
- id: gnome-2d04def
  kind: clean
  repository: https://github.com/GNOME/gnome-shell
  commit: 2d04defeac2ebd5e810dd25f2b0e5cb497a0f1b2
  half: unseen
- id: gnome-314137c
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: 314137c8c97237753675e8195980c8c56f434499
  half: dropped
  fix: 811364ae59340195aa1c9c3edcc0d784d39105c2
  fault: The app switcher's thumbnails are outside _switcherList, so a click on one closes the popup and
    does not choose the window.
- id: gnome-43f3ac3
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: 43f3ac3db25f1aabbb8643939340efda97aaf4e3
  half: unseen
  fix: 32635e70cda88c1f751c5ba5e05e168bfa401e68
  fault: The move bindings, unlike those for resizing, also act outside selection mode, and move the hidden
    selection.
- id: gnome-96be479
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: 96be47933ffdc2c0645aae155ce1b2cf6b16593a
  half: seen
  fix: 45fb9698a5a99ef9af7dc2155d6b6766818d5197
  fault: _movingWindow is set after the base constructor has made the clones, so the moving window is
    no longer treated as sticky.
- id: gnome-b0f0aac
  kind: clean
  repository: https://github.com/GNOME/gnome-shell
  commit: b0f0aace6b46212a6a0648337570c74be4057c2f
  half: seen
- id: gnome-ce89b15
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: ce89b15bb123dbb7d9ce314a37434c0d169aa2ce
  half: seen
  fix: 0a3c12f8d6c21906ae5c2b0677501a2897abdd83
  fault: The await also delays the update of the current input source, so code that needs it straight
    after activation finds it unset.
- id: gnome-dd694bf
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: dd694bf1ab1b84e2212d1276c2a7f29b627d5a5f
  half: dropped
  fix: fcdc63b33ae886e3628d0b127e3dd0dcecd981cc
  fault: Activating a toggle button by keyboard emits clicked but no longer toggles it.
- id: gnome-fdadbb7
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: fdadbb7a5a23d3efa26ab8be053c7d54715ec999
  half: unseen
  fix: 352a572b22e8bde1fc45eb999b067a29c6939bad
  fault: A wiggle of zero duration now goes on in later microtasks, and there cancels a real wiggle that
    was started just after it.
- id: meson-1e50fe1
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 1e50fe1adb64b5b7dae8b73df1e5b6ca5f6f37bc
  half: unseen
  fix: afb7e6dc3c00209b5398e70615009af6150239c9
  fault: The compiler may report the included file by its bare name, which the pattern does not match,
    so the dependency prefix is not detected.
- id: meson-237513d
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 237513dffd0c946e0a284f484aef553dc75b7572
  half: unseen
  fix: 6cf312022f431008d2519e347b630b4ab2ce227c
  fault: CFLAGS for g-ir-scanner is overwritten with the rpath flags alone, so the flags from the environment
    are lost and its link step can fail.
- id: meson-37f7572
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 37f7572ce15494654128184777b16ece38308b9a
  half: dropped
  fix: e38545b00061dafddd601a1959946ab3a531ba13
  fault: -U now puts None among the command-line options, and the code that updates cmd_line.txt writes
    it as the text "None".
- id: meson-44ce045
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 44ce04537d0853f4c1565a7c7a7519f4e290c4ba
  half: unseen
  fix: 4fdc1172b7aada1f3335d28c60bfdc4b01ef7ab8
  fault: Cargo library targets gain a version suffix, so a hand-written rust_dependency_map that is keyed
    by crate name no longer matches.
- id: meson-499015e
  kind: clean
  repository: https://github.com/mesonbuild/meson
  commit: 499015e6ee9b9f47c214b485e5b97f4addb64129
  half: seen
- id: meson-4a9075b
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 4a9075b863c7a5002e51a129a4efa7281aafa0b2
  half: seen
  fix: 999bd77459c7d2cd16d6f9a342544b58834148be
  fault: The list of suffixes for MSVC lacks .cc, so compiler checks on such files fail.
- id: meson-56e84d3
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 56e84d35deef8aea2b0beda2ec14ca22334a7f0f
  half: dropped
  fix: d389906a136c2aac9820ded0f38d1e25ef25fb9a
  fault: Merging now goes through add_wrap, which raises when two wraps provide one name, where the first
    used to win in silence.
- id: meson-6519dd4
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 6519dd498dd138fb98bced984e52964c89826fa1
  half: dropped
  fix: 97802a56f302d1d97578b4b0b743f0c74fc72980
  fault: A shared library() now counts as shared-only, so its dependencies leave Requires.private in the
    generated pkg-config file and users lose their cflags.
- id: meson-6835b6e
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 6835b6ed6ba7e0ad2d70c6c80a12b611766a7d06
  half: dropped
  fix: 38834792d164e0cba3f610e0ea11243048050ca7
  fault: b_lto and b_pgo are read though they may not be defined for the project's compilers, which raises
    KeyError.
- id: meson-7851563
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 7851563c0b6a1351d999e873618e0bd8e366fe53
  half: seen
  fix: 54e32a5f0a646ce6b49652de9c92c3845e2bcaf5
  fault: An absolute path into the build folder now becomes a built File with an absolute name, which
    breaks the backend.
- id: meson-85a5aba
  kind: clean
  repository: https://github.com/mesonbuild/meson
  commit: 85a5abacfc4de902638d9e3f2ddc0d26ce9cc433
  half: unseen
- id: meson-aede231
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: aede231ef4db9fc00ecf1ce5878f94d939dc871f
  half: unseen
  fix: 97c4e9dea6ccc7772651533dc2afaf0fa43aca84
  fault: Doctests get an empty list of objects, so they fail to link when the target has object files.
- id: meson-b1b2298
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: b1b22987101a97aa5e7afabd73f6ac5a3ac7aa65
  half: seen
  fix: cbefbf6e55a9d91c5a33563483b8a72754b5f07c
  fault: '/DEF: is passed without the linker prefix, so clang driving lld-link takes it for a file name.'
- id: meson-b5f6158
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: b5f61587c33ed0e823a9829b2658a345424349f9
  half: dropped
  fix: ce3543969d4341d0265de874964fd7be95e542d0
  fault: The default rust_abi is still set on kwargs, but the target is built from the copy, so Rust extension
    modules lose the C ABI default.
- id: meson-cece1a7
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: cece1a7e9992a3bbcc35f90777ba22ba9d62b538
  half: seen
  fix: 944456b5f9b4428853f231368e2baea979042c46
  fault: system= is passed to the lld class, whose own constructor does not take it, so detecting lld
    raises TypeError.
- id: meson-e8c7157
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: e8c715786d85dcdbc367f3e379acae25a899c235
  half: seen
  fix: c614e5061c6cea0f5e19e8b6c74f16745d623444
  fault: An ExternalProgram among a command's arguments is now serialised by its path alone, so a script
    loses its interpreter.
- id: meson-f864690
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: f864690f3a74ed4f751e9b6d9a8855ec16030c65
  half: unseen
  fix: 0d377249c1dade02eb82736ba50ca15f0b5c460b
  fault: For a git dependency, the subproject's directory name is looked up as if it were a dependency
    name, so the crate's subproject is not found.
- id: mpv-02491a3
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 02491a39495148ff68cc07145bc7275a0370600d
  half: seen
  fix: cc763d17dc455d4643b7f17e470692409153dab0
  fault: The controller is no longer rebuilt when a duration first becomes known, so its seek bar stays
    disabled.
- id: mpv-11b2004
  kind: clean
  repository: https://github.com/mpv-player/mpv
  commit: 11b2004b91fe08b9d314e4ac7e7aae3961792734
  half: seen
- id: mpv-468d34c
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 468d34c9bd5779271866b7a9c926c04878c4a2ca
  half: dropped
  fix: db22a4528ff4ca77253c0dbc80fb96908c8c48f1
  fault: Only draw_frame clears the wait flag, and while it is set no new frame is queued, so playback
    can hang for good.
- id: mpv-533a684
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 533a6843811573a862de47b424fe5bf7ad71f85e
  half: dropped
  fix: c1406fa5ecae775809eaefb027588e9122451e50
  fault: The parser gives NULL for an invalid entry in --input-commands, and the new assignment dereferences
    it.
- id: mpv-7a7d871
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 7a7d871d0a6e19f5e25190709b0fe6370460d846
  half: dropped
  fix: b7e8fe949d28135b05228e53ccd4268a5705afc2
  fault: The done callback frees the struct that holds info_done, and the dispatch loop then reads it.
- id: mpv-8798cec
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 8798cec7fa14bbeb35c7b711db3a41d336f78a69
  half: seen
  fix: 903c805a3768af2e8f3bfa1650b1c4b0a7e73285
  fault: do_redraw returns for untimed outputs before it clears request_redraw, so the thread spins while
    paused.
- id: mpv-90e3e10
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 90e3e104d9c6da2eaa96d8e8c739693384a99bf8
  half: dropped
  fix: 6083cf13f28a0e82fa116678d3a0a2848d99f182
  fault: The chroma location is set for formats that are not 4:2:0 too, which is a protocol error that
    ends the connection.
- id: mpv-9b1d47e
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 9b1d47ece11da8625591bb5817bbad622485074b
  half: dropped
  fix: c66204b69ba201cf6611daae7e515442eed4b9cd
  fault: A hardware frame's fmt now describes the software format, so code that tests its HWACCEL flag,
    such as the screenshot's, no longer sees a hardware frame.
- id: mpv-a6024b5
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: a6024b562a0308a8af04f3d6617b0811d5790840
  half: unseen
  fix: 3600c716ea240a78cd75bbff6765b78a88171ded
  fault: In select mode id may be nil, and Ctrl+L still indexes log_buffers with it, which crashes the
    script.
- id: mpv-bc0c148
  kind: clean
  repository: https://github.com/mpv-player/mpv
  commit: bc0c148d62993411a146bd70b2337b1e38c534ba
  half: unseen
- id: mpv-d4ae20b
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: d4ae20b7a3a0e5bd1a8264c03ae818861c4a93fd
  half: seen
  fix: 9b3565c98099cbd2d6c9c493cc9a86fa55938a8d
  fault: The C1 filter also removes U+0091 and U+0092, which the player itself uses as markers in terminal
    messages.
- id: mpv-d9f27bd
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: d9f27bd0f1d757ad01f4511d5bfae1c8620e13c2
  half: unseen
  fix: 68387ea859d20bc3313cdbbe49ca2f25aa54b935
  fault: When preemption is signalled during recovery, the retry time is not recorded, so recovery restarts
    at once and may never finish.
- id: mpv-f59ee85
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: f59ee85a485fc99835e32d9fe9634f8a86150bd3
  half: dropped
  fix: 92a7d7f7d477aba9fec790f447907f6ec4339d7c
  fault: profile_depth is no longer counted, but the include handler still tests it, so an include inside
    a profile finishes the default profile too early.
- id: mpv-f676a9f
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: f676a9ff201d18c3741e223e626874dc986f9819
  half: dropped
  fix: 18defc8530caf7694b132a501e9c34476d4cef80
  fault: 'append() takes no list of excluded values, so "HW: no" is now shown when there is no hardware
    decoding.'
- id: ovs-0d9dc8e
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: 0d9dc8e9ca4a67b1c89d0f7e8af7bde39958c2c8
  half: seen
  fix: 7f33eed25a81d9c003833b98e71afa19d8728a01
  fault: dpif_execute_helper_cb builds a dpif_execute without setting the new upcall_pid, so the kernel
    gets an uninitialised PID.
- id: ovs-1724a29
  kind: clean
  repository: https://github.com/openvswitch/ovs
  commit: 1724a293d0509200d050ac179694358b2036e36b
  half: unseen
- id: ovs-aea4734
  kind: clean
  repository: https://github.com/openvswitch/ovs
  commit: aea4734299d802ebaabecdf891e24028d0891137
  half: seen
- id: ovs-d000ff1
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: d000ff1cd56477b91fdce273c4784fca3be9acae
  half: unseen
  fix: f7711efc9d87fa6ca740082681f2bc37c776e8f7
  fault: Two JSON objects are made before the check that leaves the loop, and leak when it does.
- id: sway-26eb393
  kind: regression
  repository: https://github.com/swaywm/sway
  commit: 26eb393d6dd7631dc5b7edd0df95342d606e907c
  half: seen
  fix: d6425c527a0b0af26e763f2a1201df7c7e24cbc1
  fault: The check that turns HDR off for a colour profile looks only at color_transform, and so misses
    --device-primaries with gamma22.
- id: sway-340505b
  kind: clean
  repository: https://github.com/swaywm/sway
  commit: 340505bb6f6ad2418448445fa7e5d58f771c3b4d
  half: unseen
- id: sway-4c3c060
  kind: regression
  repository: https://github.com/swaywm/sway
  commit: 4c3c0602116c12c2821e1e505e7248b3c642b4ca
  half: unseen
  fix: c5ba7f23a50cd43d39fbb45274484abbcaa4e157
  fault: Making a keyboard the seat's active one moved into the layout function, which is skipped for
    virtual keyboards.
- id: sway-7e7994d
  kind: clean
  repository: https://github.com/swaywm/sway
  commit: 7e7994dbb2a2c04f55b3c74eb61577c51e9a43ae
  half: seen
- id: sway-eb8acfd
  kind: regression
  repository: https://github.com/swaywm/sway
  commit: eb8acfd7b1cd0eeab75fe699e6aa0751150e80a2
  half: unseen
  fix: c2f08075ec00632293bbc63582c7f3ffd75441af
  fault: view_send_frame_done now goes through a function that skips surfaces that are not visible, so
    a view that is not yet mapped gets no frame event.
- id: braft-qjm
  kind: prose
  repository: https://github.com/baidu/braft
  commit: ab0017f0b98d429138d83a04d3ed351197d671a9
  half: unseen
  paths:
  - docs/cn/qjm.md
  lang: zh
  purpose: 说明QJM如何防止脑裂，并在故障后恢复全部已提交的日志。
  flaws:
  - first: 95
    last: 96
    text: '1. Persist recovery metadata：JN把segment的起始id和当前writer的epoch写入disk，之后再收到这个segment的PrepareRecovery，就以该epoch作为AcceptEpoch，连同本地segment的长度一起应答。

      2. Log Synchronization：本地segment缺失或与source不一致时，从source下载到临时文件，rename替换本地segment后返回成功。'
    fault: A node persists the accepted epoch before it has fetched the segment. If it crashes between
      the two, its old, short log carries the highest epoch, is chosen as the next recovery's source,
      and committed edits are lost.
  - first: 131
    last: 131
    text: finialized的log segment已经在多数JN上达成一致，从任何一个持有它的JN读取即可。为了缩短standby的落后时间，in progress的log segment也可以读到一致点为止：QJM向全部JN查询该segment的最大txid，将应答从大到小排列，第n+1个就是多数JN都已写到的位置，即一致点。随后从已写到一致点的JN中选响应最快的一个读取，一致点之后的部分留到下一轮。
    fault: In-progress reads compare txids and not epochs. A node that missed a failover can hold an old
      writer's uncommitted edits under the same segment and txids, so a reader counts it toward the majority
      or reads from it, and applies edits that were never committed.
    also:
    - first: 133
      last: 133
      text: 具体读取时，QJM用getEditLogManifest()从各JN汇总出segment视图，再通过RedundantEditLogInputStreams从JN的http接口拉取数据。
- id: brpc-limiter
  kind: prose
  repository: https://github.com/apache/brpc
  commit: 71871ee9fb46cdb39565e3f5af1dfa6949f80bca
  half: seen
  paths:
  - docs/cn/auto_concurrency_limiter.md
  lang: zh
  purpose: 说明自适应限流如何在服务不过载的前提下尽量多处理请求。
  flaws:
  - first: 98
    last: 98
    text: 重测是周期性进行的：算法把max_concurrency降到当前值的90%并保持一小段时间，用这期间测得的latency替换min_latency，这样noload_latency上涨后也能跟上。要测到noload_latency就得让服务退出排队状态，缩小max_concurrency无法避免，但每次只让出一成并发，对吞吐的影响有限。
    fault: 'Under lasting overload the formula settles at latency = (1 + alpha/2) * min_latency, so the
      limit is 1.15 times the best. Nine tenths of that is 1.035 times the best: requests still queue
      while the unloaded latency is measured, and min_latency and the limit grow with every round.'
  - first: 72
    last: 72
    text: '

      current_qps是当前采样窗口内处理完的请求数除以sample_window_size(默认1秒)。每个处理完的请求记一个样本，被拒绝的请求不计入。

      '
    fault: The qps is the count divided by the configured window length, but a window is submitted early
      once it has 500 samples. The measured qps can thus never pass 500, and a faster service is limited
      far below its capacity.
    also:
    - first: 129
      last: 129
      text: 1. 采样方面，样本数达到max_sample_count(默认500)就足以得到稳定的均值，此时立即提交并开始下一个窗口
- id: brpc-timers
  kind: prose
  repository: https://github.com/apache/brpc
  commit: 71871ee9fb46cdb39565e3f5af1dfa6949f80bca
  half: unseen
  paths:
  - docs/cn/timer_keeping.md
  lang: zh
  purpose: 说明多线程RPC框架里的定时器如何做到准时，且几乎没有锁竞争。
  flaws:
  - first: 34
    last: 34
    text: '- id由timer结构在ResourcePool中的偏移量和版本号组成。删除时按偏移量直接定位，版本号与id中的不符说明timer已经结束，直接返回，相符则置上删除标志。版本号和标志各是一个原子变量，不需要加锁。timer结构只由TimerThread归还，归还时版本号加一，再次分配时清除标志。'
    fault: Deletion compares the version and sets the flag in two separate steps. Between them the timer
      can fire, be freed and be reused, so the flag cancels another RPC's timer, whose timeout never fires.
  - first: 35
    last: 35
    text: '- TimerThread醒来后先把全局nearest_run_time置为几乎无限大(max of int64)，再逐个在Bucket锁内取走链表，Bucket的nearest_run_time若已到期，也一并置为几乎无限大。取出的timer中未删除的进入一个只有TimerThread访问的小顶堆，睡眠时长由堆顶决定。每次运行回调或准备睡眠前，它都会看一下全局nearest_run_time，比堆顶更早就说明有新的时间加入，重复这个过程。'
    fault: A bucket keeps its nearest time through a drain unless that time has come, which relies on
      the thread waking then. If that timer was deleted it never enters the heap, so the thread does not
      wake, and later timers in the bucket notify nobody and fire late or never.
- id: go-huge-pages
  kind: prose
  repository: https://github.com/golang/proposal
  commit: f6e2e6b7f89c932d16aaa20b2aabddd599e5b468
  half: seen
  paths:
  - design/59960-heap-hugepage-util.md
  purpose: Stop huge pages from inflating small heaps, while large heaps keep their benefit.
  flaws:
  - first: 76
    last: 76
    text: "   hasn't done so already.\n    - To save system calls, this is tracked with one bit per region,\
      \ which the\n      scavenger sets and which is cleared when a GC cycle ends with the region\n  \
      \    at least 96% full."
    fault: The bit that skips MADV_NOHUGEPAGE is cleared only if the chunk is dense when a cycle ends,
      while MADV_HUGEPAGE is set as soon as it is dense. A chunk that is dense only in mid-cycle keeps
      a stale bit, is scavenged while marked MADV_HUGEPAGE, and khugepaged fills it again.
  - first: 92
    last: 92
    text: "    The allocator already counts each chunk's in-use pages and its free pages\n    that have\
      \ yet to be scavenged, so occupancy, the former's share of the two,\n    needs no new bookkeeping.\n"
    fault: Occupancy leaves released pages out of the denominator. Once a sparse chunk's free pages are
      released it counts as nearly full, so it is marked for huge pages or collapsed, and the released
      memory comes back.
- id: go-spinbit
  kind: prose
  repository: https://github.com/golang/proposal
  commit: f6e2e6b7f89c932d16aaa20b2aabddd599e5b468
  half: unseen
  paths:
  - design/68578-mutex-spinbit.md
  purpose: Make the runtime's mutex scale under contention by waking fewer threads.
  flaws:
  - first: 169
    last: 169
    text: '

      An M adds itself with a `CAS` on the whole state word that succeeds only while

      the "locked" flag is set, so there is always a later `runtime.unlock2` call to

      find it on the list.

      Once it''s on the list, it clears the "spinning" flag if it owns it,

      and calls `runtime.semasleep`.

      '
    fault: The spinner pushes itself on the stack and only then drops the spinning bit, without looking
      at the lock again. An unlock between the two steps sees a spinner and wakes nobody, and the M sleeps
      on a free mutex.
  - first: 176
    last: 178
    text: 'The list also lets us limit the tail latency that fewer wakeups could bring:

      every 64th `runtime.unlock2` call on a contended mutex pops and wakes an M even

      if another is spinning, so an M that goes to sleep among N waiters gets another

      try within about 64*N unlocks.'
    fault: The periodic wakeup pops the top of a LIFO stack, and an M that loses again goes back on top.
      Those at the bottom can sleep for ever, so the stated bound on waiting, the answer to starvation,
      does not hold.
    also:
    - first: 235
      last: 236
      text: 'because the Go runtime keeps the list of sleeping Ms itself, its periodic wakes

        put a bound on how long any one of them sleeps.'
- id: paper-linear-models
  kind: prose
  repository: https://github.com/greenelab/linear_models_manuscript
  commit: 52dac71241c32c018bcba116cfb9433b16e6dbbb
  half: seen
  paths:
  - content/01.abstract.md
  - content/03.results.md
  - content/04.methods.md
  - content/05.conclusion.md
  purpose: Show whether neural networks beat linear models at prediction from gene expression, and whether
    non-linear signal exists.
  flaws:
  - first: 109
    last: 109
    text: 'Because public metadata contains occasional sample swaps, we checked the annotations by correlating
      each sample with the mean profile of every tissue and retaining those for which the annotated tissue
      was the closest match.

      This left 20,324 samples with verified tissue labels.'
    fault: Only samples whose best-correlated class mean is their own label are kept. That is a linear
      classifier run with all labels, so the Recount3 tissue data is linearly separable by construction,
      and the finding that logistic regression matches the networks there is built in.
  - first: 60
    last: 60
    text: For all datasets, we performed signal removal on the training and validation sets separately.
    fault: On the control datasets the models are not trained again after signal removal. Weights fitted
      before it cannot exploit a signal that the removal injects, so chance accuracy does not show that
      none is injected, and the main claim of non-linear signal loses its control.
    also:
    - first: 184
      last: 184
      text: 'For the linear-only and noise datasets, we held each model''s weights fixed between the evaluations
        before and after signal removal, so that any change in accuracy reflected the correction rather
        than variation between training runs.

        '
- id: pep-deletions
  kind: prose
  repository: https://github.com/python/peps
  commit: ba4deeb7969588d937da609008d05bb83a47b1ab
  half: unseen
  paths:
  - peps/pep-0763.rst
  purpose: Limit deletions from the package index, so that users of older releases are not broken.
  flaws:
  - first: 182
    last: 182
    text: "* A file's upload time will be read from the project's journal, which has an\n  entry for every\
      \ successful upload request. The latest entry under the file's\n  name is used, so existing files\
      \ need no migration.\n"
    fault: A file's age comes from its latest successful upload, and uploading the identical file again
      succeeds. An owner can thus restart the 72 hours for any old file and then delete it, or the whole
      project.
    also:
    - first: 171
      last: 171
      text: '

        The upload API does not change. As today, a filename can never be reused for

        different contents, while repeating an identical upload succeeds, so that an

        interrupted release job can simply be run again.

        '
  - first: 178
    last: 178
    text: "  eligible. Since some projects have many thousands of files, a request to\n  delete a project\
      \ is decided by the first final release in its version\n  history (in :pep:`440` order), if it has\
      \ one: when that release is still\n  deletable, so are its successors."
    fault: A project is judged by its lowest final version alone, but version order is not upload order.
      Uploading a new release with a lower number makes an old project deletable, with all its old releases.
- id: pep-metadata-key
  kind: prose
  repository: https://github.com/python/peps
  commit: ba4deeb7969588d937da609008d05bb83a47b1ab
  half: seen
  paths:
  - peps/pep-0714.rst
  purpose: Rename a metadata key, so that an index can serve it without breaking installers that are already
    deployed.
  flaws:
  - first: 111
    last: 113
    text: 'For the sake of existing clients, the HTML representation **MAY** carry

      ``data-dist-info-metadata`` as well. Its value **MUST** be either that of

      ``data-core-metadata`` or, to avoid repeating a hash on every link of a large

      page, ``true``.'
    fault: A key that fails verification counts as absent, and the legacy attribute may be a bare true.
      A client whose hash check fails thus falls back and accepts the same metadata file unchecked, so
      the hash protects nothing on such a server.
    also:
    - first: 129
      last: 129
      text: '

        In either representation, a problem with the metadata should not fail an

        install. If the file that a key announces cannot be fetched and validated,

        clients **SHOULD** proceed as though that key were not present.

        '
  - first: 257
    last: 258
    text: 'Because the two representations keep parallel names, mirrors and proxies that

      build their JSON from an upstream''s HTML need no special handling for this PEP.

      We recommend that they carry each ``data-`` attribute of a link over to the file''s

      entry, dropping the prefix and converting the value to its :pep:`691` form.'
    fault: Mirrors are told to turn every data- attribute into a JSON key by dropping the prefix. An upstream
      that emits both HTML names, as is allowed, thus yields dist-info-metadata in the mirror's JSON,
      which breaks deployed pip.
    also:
    - first: 251
      last: 252
      text: We recommend that servers move to the newer keys as soon as they are able to.
- id: rust-spawn-hook
  kind: prose
  repository: https://github.com/rust-lang/rfcs
  commit: 354518a8c9025f40be6f730452c1bfe71a12dc22
  half: unseen
  paths:
  - text/3642-thread-spawn-hook.md
  purpose: Let new threads inherit thread-local values, through hooks that run when a thread is spawned.
  flaws:
  - first: 133
    last: 133
    text: 'The hooks are kept in an append-only list behind an `Arc<RwLock<..>>`. Each thread has a *thread
      local* handle to the list

      and the number of leading entries that apply to it, and a new thread starts with a copy of both,
      so inheriting never copies the hooks.

      `add_spawn_hook` pushes its hook and moves the calling thread''s count, and no other, up to the
      new entry.'
    fault: Related threads share one list and each sees a prefix of it. If a parent adds a hook after
      spawning a child, and the child then adds its own, the child's prefix takes in the parent's hook,
      so a hook reaches a thread that was already running, or a sibling.
  - first: 150
    last: 152
    text: "- A library that offers inheriting thread locals has to avoid adding its hook\n  over and over,\
      \ since hooks are never removed. The documentation will recommend\n  wrapping the call in a `static`\
      \ `Once` in the function that sets the value\n  (e.g. `set_current_test`), which also spares its\
      \ users any setup of their own."
    fault: Libraries are told to register their hook under a process-wide Once on first use, but a hook
      covers only the registering thread and its descendants. With tests on parallel threads, the motivating
      case, only the first caller's children inherit anything.
    also:
    - first: 97
      last: 97
      text: /// // Register the hook before spawning.
- id: tikv-early-apply
  kind: prose
  repository: https://github.com/tikv/rfcs
  commit: 3e815b9c8294352a4d1cba4bfb7d6f1157561e76
  half: seen
  paths:
  - text/0112-apply-raftlog-before-persistence.md
  purpose: Cut latency jitter by applying committed Raft entries before the local disk has them, with
    no loss of safety.
  flaws:
  - first: 51
    last: 51
    text: '  - `PrepareMerge`. When the pre-proposal checks pass, set raft''s `apply_unpersisted_log_limit`
      to 0 and `min_safe_index_for_unpersisted_apply` to current `last_index`, then hand the command to
      raft.'
    fault: The safe index is the last index before PrepareMerge is appended, one too low. Applying the
      entry before it switches early apply back on, so PrepareMerge itself can be applied before it is
      persisted.
  - first: 77
    last: 79
    text: "With this change `last_index` alone no longer tells how much data a peer has, because a restarted\
      \ peer may have applied entries that are missing from its log. To recover as much data as possible,\
      \ we add a rule for choosing the leader:\n\n  - if there are peers with `applied_index` > `last_index`,\
      \ choose the one of them with the maximum `applied_index`; otherwise choose as before."
    fault: Any peer whose applied index is past its own last index is preferred, without comparing it
      with the others' logs. A peer with applied 100 and last 90 wins over one that has committed up to
      120, and recovery discards committed data that had survived.
- id: tikv-raw-cdc
  kind: prose
  repository: https://github.com/tikv/rfcs
  commit: 3e815b9c8294352a4d1cba4bfb7d6f1157561e76
  half: seen
  paths:
  - text/0083-rawkv-change-data-capture.md
  purpose: Replicate raw key-value writes to a recovery cluster, in order for each key and with none lost.
  flaws:
  - first: 72
    last: 72
    text: '  - In that case each region is exported from a local snapshot as [TiKV-BR] reaches it, together
      with its **resolved-ts** at that moment. The backup keeps the latest of them as its `backup-ts`.
      After the restore, the replication task is created with `backup-ts` as its first **Checkpoint**,
      so **Sorter** only has to hold the increment.

      '
    fault: The changefeed starts from the greatest of the regions' resolved-ts, where it needs the least.
      A write to a region after its export and before that timestamp is in neither the backup nor the
      feed, and never reaches the recovery cluster.
  - first: 118
    last: 118
    text: '  - A new **TiKV sink**, which flushes the sorted entries to downstream TiKV on every **resolved-ts**.
      Puts are sent by `batch_raw_put` and deletes by `batch_raw_delete`, each request keeping only its
      newest entry for a key. To preserve ordering the two are issued one after the other, and a flush
      starts only when the previous one has been acknowledged.'
    fault: A flush sends all its puts and then all its deletes, merging only within each kind. A key that
      is deleted and then written again within one flush ends up deleted downstream, and stays so.
- id: tikv-write-stall
  kind: prose
  repository: https://github.com/tikv/rfcs
  commit: 3e815b9c8294352a4d1cba4bfb7d6f1157561e76
  half: unseen
  paths:
  - text/0067-substitute-rocksdb-write-stall.md
  purpose: Replace the storage engine's write stalls with smooth flow control, so that latency has no
    spikes.
  flaws:
  - first: 104
    last: 104
    text: '

      To keep the cost on the write path low, a request only compares a random number with the cached
      discard rate. The scheduler reads pending compaction bytes and refreshes that rate (clamped to [0,
      1]) once per 4MB of writes that it passes on to raftstore, so the heavier the traffic is, the faster
      the limiter reacts.

      '
    fault: The discard rate is recomputed only after more writes have been admitted. Once it reaches 1,
      as the time term lets it, nothing is admitted, so it is never recomputed and the store rejects leader
      writes even after compaction has caught up.
  - first: 105
    last: 105
    text: 'The discard rate and pending compaction bytes may also settle in a balanced state above softlimit,
      where the backlog is never paid off. So a temporal factor is added to the discard rate: 0.01 for
      every minute in which compaction has made no headway, counted from the time softlimit was crossed
      or a sample was last lower than its predecessor. This ensures that a balanced state cannot last.'
    fault: The time term restarts whenever a sample is lower than the one before. In a balanced state
      the estimate goes up and down with each compaction, so the term keeps returning to zero and never
      breaks the balance that it is there to break.

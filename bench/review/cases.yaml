- id: aerc-055c6dc
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 055c6dc6604f7f5ae7de060a36c81dc77801dca3
  half: dropped
  fix: 04869bd2a39abe7982428c00f5c024a89099f679
  fault: Completion is switched back on after a binding's simulated keys but never triggered, so bindings
    that leave a partial command on the command line no longer bring up the completion popover.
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
  half: seen
  fix: cb95b819b73d48ccc73eb17f7526e4286ee88867
  fault: The own address leaves the set of seen recipients after To is built, so replying to all on one's
    own message lists that address again.
- id: aerc-0fd5f41
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 0fd5f4115792e706f73202d77fac404c0033333b
  half: dropped
  fix: 4c0211c4f9a7fad18f8ce97535e785fb5013b1f0
  fault: The Beeper interface's OnBeep changes signature but Aerc's method does not, so the run-time type
    assertion silently fails and the terminal bell never rings.
- id: aerc-24eab0f
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 24eab0f5ef6324b00717997f671cf1d13317bd5c
  half: dropped
  fix: dc306cf6dcd3d99c9f8ee4db486864b050dc7af7
  fault: The directory-change callback now fires only for new messages within the scrolled window, so
    the bell no longer rings for mail that lands elsewhere in the list.
- id: aerc-3381ab1
  kind: clean
  repository: https://github.com/rjarry/aerc
  commit: 3381ab129d026efea745025cd6cf7c8d1df70210
  half: seen
- id: aerc-40cc540
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 40cc540357d92aee07fba2819801e168d3bf0f33
  half: unseen
  fix: 8dcb58c81782a30f06794227cf9a1b54928134e3
  fault: The default reply-prefix regexp is set only when accounts.conf is loaded, so an account just
    built by the wizard has a nil LocalizedRe and replying from it panics.
- id: aerc-5e600d7
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 5e600d7ab46b68d317d6700fe0d730cc5db44ec0
  half: unseen
  fix: 1b91b68e7385239783bee818974c4ce2032b7039
  fault: c-i and c-m become identical to tab and enter in the keyNames map, so FormatKeyStrokes, which
    takes the first match in map order, randomly shows <tab> and <enter> bindings as <c-i> and <c-m>.
- id: aerc-64a2dd3
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 64a2dd30ba54019dd603e25425908f23be07ad50
  half: dropped
  fix: fc39ea68ae7a1de49485d094c69a21b8bc8635ad
  fault: Copying the buffer to the sender drains it, so the second copy reads nothing and an empty message
    is saved in the sent folder.
- id: aerc-65dc87d
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 65dc87db62935950550f6c01f5966d402477852e
  half: dropped
  fix: d7954c2ba6608084342feef064778defab7d9f3e
  fault: Header patterns are now cut at the first dot, so a pattern that holds a dot no longer works.
- id: aerc-6613d9b
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 6613d9b555beec211b2c30d7049bb75957faeee9
  half: dropped
  fix: 213d65d00fb963c42cb3fa2b9b21c1613ec316a2
  fault: The arguments of :cf are shell-quoted before going to notmuch, whose query syntax does not know
    shell quotes, so a query with special characters such as thread:{id:...} arrives wrapped in quotes
    and no longer works.
- id: aerc-66cf16c
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 66cf16c4b6218745d82e4a58fba97f9092ca33fb
  half: seen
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
- id: aerc-88d5de9
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 88d5de97d6c2caf37c693a51daf98f81951a37ac
  half: unseen
  fix: bcbcaf617fe2f9c03da78fe544f7ba7d5c44219a
  fault: The Sender is checked against the set of seen recipients before the Cc addresses join that set,
    so a sender who is already in Cc is listed twice on reply to all.
- id: aerc-8d47047
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 8d4704775b1eadf0278f65d51b0dc22d376f4ba3
  half: dropped
  fix: 1d5551bcd93b9ab1773851964b971fa4342bedc6
  fault: The loaded flag is never set for threaded directories, so they no longer ring for new mail.
- id: aerc-8f15b80
  kind: clean
  repository: https://github.com/rjarry/aerc
  commit: 8f15b804d1a760d4f4e5c0c47a8a26ee2c04a830
  half: unseen
- id: aerc-8fc6ddd
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: 8fc6ddd292ca4ccc29b64bd2d3b83da6b676b40e
  half: seen
  fix: 55e9db303ec77b4174c77b565f4d969f76876604
  fault: Message updates are ignored for every message that is being expunged, also during a move, where
    they are needed.
- id: aerc-930cece
  kind: clean
  repository: https://github.com/rjarry/aerc
  commit: 930cece51d6522e4b34504895926029eab5e3f5b
  half: unseen
- id: aerc-9dc8e98
  kind: clean
  repository: https://github.com/rjarry/aerc
  commit: 9dc8e98b1bf5d4f704def9e6983909bb1ab86e60
  half: seen
- id: aerc-a34be9e
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: a34be9eb36d26afdd723146673694db70662429c
  half: unseen
  fix: 4d3156ddf1599b0d647c488f92b1a9ea4d74de7e
  fault: Setting a status now looks up the selected tab, so an error reported while the first account
    is being constructed (such as an unknown backend) indexes an empty tab list and panics instead of
    showing the error.
- id: aerc-b94b4c0
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: b94b4c00c9c96355c411881b5e5cc42c5f83d159
  half: unseen
  fix: 7f28ba10d5e900e2ba41ff411f8e60580e663016
  fault: The close callbacks call store.Forwarded though the store is nil for a message opened with :eml,
    so forwarding such a message panics once it is sent.
- id: aerc-c10cb37
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: c10cb370bb943fa6bb6a947e0a515674f1ee1958
  half: dropped
  fix: d960b8d2caa689521d9bef950ee0ab23862c9f9e
  fault: The domain is passed only to connectSmtp, so smtp-domain is silently ignored for smtps connections.
- id: aerc-cb2ea2b
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: cb2ea2be4ad209dcedf2d058eb2367bda9953f7a
  half: unseen
  fix: 62f87e7cbbc3220bfd5d897b1679213adf32c7eb
  fault: Address headers are drawn at each character's byte offset, not its cell offset, so names with
    non-ASCII characters get gaps and are misplaced.
- id: aerc-d99c49d
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: d99c49de2fc12b64a7cd79044a8b042e7e59d02b
  half: dropped
  fix: ae3f7419ce1b6d4a81c4f240ff1073ba45f45b52
  fault: For a part with no file name the path to create is the temporary directory itself, so :open fails
    on such parts.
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
- id: aerc-fd4dd42
  kind: regression
  repository: https://github.com/rjarry/aerc
  commit: fd4dd42408856048dd71f83ae1f30e2ab84621da
  half: dropped
  fix: ff77c7a52d78a487ea7775515aab4db399371075
  fault: The IPC server now accepts nothing until the main loop has handled a worker message, but main
    sends its own command-line request to that server before entering the loop, so `aerc mailto:...` deadlocks
    when no other instance is running.
- id: firecracker-2b90129
  kind: clean
  repository: https://github.com/firecracker-microvm/firecracker
  commit: 2b90129e2c2c85f5ecc72befa582d3526532c09f
  half: seen
- id: firecracker-3a9a1ac
  kind: regression
  repository: https://github.com/firecracker-microvm/firecracker
  commit: 3a9a1ac0b8c0d99df97e35ac66d03bc70b3ce78c
  half: unseen
  fix: 841ce5258bb73a4fa8e8c283277c512c8eecae0a
  fault: KVM_EXIT_SHUTDOWN is what KVM reports for a guest triple fault, not for an orderly reboot, so
    a crashed guest now makes the process exit with the success code.
- id: firecracker-51bbc77
  kind: clean
  repository: https://github.com/firecracker-microvm/firecracker
  commit: 51bbc777e982d956e198babd027273c63fdde90f
  half: seen
- id: firecracker-548d792
  kind: regression
  repository: https://github.com/firecracker-microvm/firecracker
  commit: 548d792245256e52d38868a883d062c773794936
  half: seen
  fix: 753a817adc7a8b986ae34467264c523f3e55de1a
  fault: A device reset now takes the resource allocator's lock under the bus lock, while hotplug takes
    them in the other order, so the two can deadlock.
- id: firecracker-68ab56e
  kind: regression
  repository: https://github.com/firecracker-microvm/firecracker
  commit: 68ab56eb242ae2bca3b2918759d524aa26a66c27
  half: dropped
  fix: c1cc05841f3f7057e3a220fd8714f80397473480
  fault: The start CPU time is subtracted from the clock since the last fork, not from the accumulated
    total, so when daemonizing the unsigned subtraction can underflow and panic in debug builds.
- id: firecracker-a271d08
  kind: regression
  repository: https://github.com/firecracker-microvm/firecracker
  commit: a271d08f0b1ba0ee82761cd49244b6a8017bcede
  half: dropped
  fix: 2da612a9cdce85c91fb54ab22d950ec6ccc93b27
  fault: The "OK port" acknowledgement goes through send_bytes, which counts it as forwarded guest data,
    so flow-control credit on host-initiated connections is off by its length.
- id: firecracker-d835805
  kind: regression
  repository: https://github.com/firecracker-microvm/firecracker
  commit: d8358055d4b2046fe86095cc11fb840f147417cf
  half: seen
  fix: 2167247b5572a45ba9d920cd5e70fc9d02249b41
  fault: The offset is an unchecked sum of region sizes from the snapshot, so a corrupt snapshot overflows
    it.
- id: firecracker-da92bf6
  kind: regression
  repository: https://github.com/firecracker-microvm/firecracker
  commit: da92bf6d4afa678565dcf9df2e4e00d2fa273d96
  half: dropped
  fix: 68ab56eb242ae2bca3b2918759d524aa26a66c27
  fault: Forking resets the process CPU clock, so the later subtraction of the start time in exec_into_new_pid_ns
    underflows and Firecracker is given a huge parent CPU time.
- id: fish-081c328
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: 081c3282b783b8c34c0576bc4a8e4e74033c94aa
  half: dropped
  fix: 29cddabfe46f3a4949e9434a22328a112b3d220e
  fault: Enabling the kitty keyboard protocol moves from the shared input parser to an event that only
    the reader handles, so fish_key_reader, which ignores that event, no longer requests the protocol.
- id: fish-109ef88
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: 109ef888313dbfac846850f6b046fa4053a92219
  half: seen
  fix: d2b2c5286aa71a387a62f43a6a8767848a425c41
  fault: Function keys now have descending code points, which breaks code elsewhere that takes F1 to F12
    as an ascending range.
- id: fish-146384a
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: 146384abc6926a8302f108b1f00c7647d515bf53
  half: unseen
  fix: 7f6dcde5e0d8bb7dab122e3ae24ba4f63f133b91
  fault: Control characters now have width 0 instead of -1, so backward-delete-char, which goes on through
    zero-width characters, deletes the character before them too.
- id: fish-24836f9
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: 24836f96525bd359aea08198462193017c8aaf7c
  half: dropped
  fix: b05e07123895f4f40068bb63d45339c0274c365b
  fault: Setting fish_key_bindings with --no-event skips the handler that updates __fish_active_key_bindings,
    on which Vi mode's cleanup depends, so its cursor handlers and settings stay in force after switching
    with fish_default_key_bindings.
- id: fish-28a3ae7
  kind: clean
  repository: https://github.com/fish-shell/fish-shell
  commit: 28a3ae7a8b432792a578aac4e36ab3c775e6ba61
  half: unseen
- id: fish-3201cb9
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: 3201cb9f012b6f6afab80200da0476fef6d8b7ee
  half: dropped
  fix: 43d583d991685698978920ec7deaab55c00a20a8
  fault: An escape and '[' with no further byte is reported as ctrl-[ instead of alt-[, so bindings of
    alt-[ stop working.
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
  half: seen
  fix: 15065255e9726a145e50f97ae5440ec8e7c73209
  fault: With no argument, `theme show` no longer lists the themes in the user's own folder.
- id: fish-701c5da
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: 701c5da82341858cfb520ba438fc37ca225a4e0e
  half: dropped
  fix: 72870d83311a5259bdb5ab11277a415691ca91a9
  fault: The check that the position is before the end of the line was dropped after move_word, so the
    cursor can be set past the end of the buffer and the shell crashes.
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
  half: seen
  fix: cad42a0e538aaa16e28c20724a981040e33b460e
  fault: A pager selection now undoes any transient edit, also one left by history search, so completing
    after a history search wipes the command line.
- id: fish-89282fd
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: 89282fd9bcce6139a26e71f18004952adb1f80db
  half: dropped
  fix: 13c00c9f796013b9f197a04ef28c5b94a0e54964
  fault: Running from the build directory is now detected by being under the source tree, so out-of-tree
    builds use the installed paths and installs inside the tree use the source's share directory.
- id: fish-8c8da78
  kind: clean
  repository: https://github.com/fish-shell/fish-shell
  commit: 8c8da78cf8e28c8a067e056b14a2f88117e4c0c6
  half: unseen
- id: fish-b9b32ad
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: b9b32ad1572ac9cda20a2d4d008ed173404bc4f2
  half: dropped
  fix: e635816b7f8615e389c71bf2659db2036e44e8b9
  fault: The forward-char motion is run once before the selection begins, so in vi mode dl starts deleting
    at the character after the cursor.
- id: fish-c3a9edc
  kind: clean
  repository: https://github.com/fish-shell/fish-shell
  commit: c3a9edceac3a74db2905d33ab5161904d42c7afd
  half: seen
- id: fish-c54131c
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: c54131c8c5e23a346c9c8d008252aa648cec6996
  half: seen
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
- id: fish-e27d97b
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: e27d97b02e6c0f9fad079e1bf7ec937661077f86
  half: dropped
  fix: 552c7bc40bc1792a9283bfe2b01a7f8c28fae97f
  fault: The new minimum length is tested on the text being appended rather than the whole token, so a
    completion that adds only "/" (as in `cd dev<TAB>`) now gets a trailing space.
- id: fish-e2b18fc
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: e2b18fc5b63b117a2db2be9d18b110f34f645f80
  half: unseen
  fix: b6f30f11e485434d5b5556ec22533dc64263a9e8
  fault: The web configuration tool reads the current theme from a non-interactive fish, which now has
    no colour variables, so fish_config's web interface breaks.
- id: fish-e94f86e
  kind: regression
  repository: https://github.com/fish-shell/fish-shell
  commit: e94f86e6d27a6d382199f8094842c5883b28ef80
  half: dropped
  fix: 313b70a0c22d25e4c06db3e4975e5ef81d069506
  fault: The removed switch of LC_NUMERIC also covered formatting the result, so in a comma locale math
    prints numbers with a comma that it cannot read back.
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
- id: gnome-0b1dfbf
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: 0b1dfbf6f3f40e4e7baf67aa77b79d4f0ced6129
  half: dropped
  fix: 2bcc6c09edcdfa9929e8c3b4c3ce7ec652b0ad46
  fault: st_icon_update returns early without a theme node and relied on the next style change to redo
    it, which now happens only if shadow, colours or size differ, so an icon changed while unmapped keeps
    its old texture.
- id: gnome-0cfdd9f
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: 0cfdd9f1a12e12ddbf3a5c2a21045728d01f7245
  half: seen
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
- id: gnome-17d9ec5
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: 17d9ec5788fba48e2c1fd62dedf23097f829e811
  half: unseen
  fix: 5e36a06835587ea823bdd7241a9062dc12a288ce
  fault: focus_in now calls update(), which reads _cursorRect before any cursor location has been set,
    so it throws and the IBus context is not focused.
- id: gnome-240aa91
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: 240aa910dc842098c843cad498572660aee0c66f
  half: dropped
  fix: 7c7d62510fbf46e94fcc54be152ff163a2808e87
  fault: Transitions have no destroy signal and are never disconnected, so the signal tracker keeps every
    one until shutdown.
- id: gnome-2801d0b
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: 2801d0bfe3ebd66fec76766d05133b327e498535
  half: dropped
  fix: 8ac6e35410b20e17243a18696dc594838cf03dda
  fault: The expiry test now also runs in the SHOWING state, when the timeout has not been set yet, so
    a banner that is still appearing can be taken as expired and closed.
- id: gnome-2d04def
  kind: clean
  repository: https://github.com/GNOME/gnome-shell
  commit: 2d04defeac2ebd5e810dd25f2b0e5cb497a0f1b2
  half: seen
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
  half: seen
  fix: 32635e70cda88c1f751c5ba5e05e168bfa401e68
  fault: The move bindings, unlike those for resizing, also act outside selection mode, and move the hidden
    selection.
- id: gnome-4d963c4
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: 4d963c432b932e24737e5991bfc405a0bac988c2
  half: dropped
  fix: ee11ecac46712fe6659a8e2db8d6331d81a16b41
  fault: When the number of workspaces changes, the value transition is removed only from the main adjustment,
    while transitions run on the derived ones, so a running animation carries on and overwrites the corrected
    workspace index.
- id: gnome-6982f2d
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: 6982f2daaef184e7cb9ccf1f5259f971b42c3e57
  half: dropped
  fix: c4a487bf96197c9db433e9f0f0c784ee6f9ad56d
  fault: The relative cursor handler reads rect.w and rect.h, which Mtk.Rectangle does not have, so the
    cursor size is undefined and the candidate popup is not placed properly.
- id: gnome-8526776
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: 8526776b4a53d9a801197fb66ce9a282323c1c4e
  half: unseen
  fix: 7b990daee2953b8f97a850eabf76eb01b5202f9a
  fault: The slide's translation is reset at the end in reliance on move_frame, which cannot move maximized
    or tiled windows, so these no longer stay shifted above the on-screen keyboard (and the translation
    also upsets mutter's damage culling).
- id: gnome-95b7b72
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: 95b7b722e8aec40f425ca2b1ad53ba4c7974260c
  half: dropped
  fix: c0e84e1778e1726ba97ec2b481a7653857551109
  fault: ClutterText does not emit activate when Ctrl is held, so Ctrl+Enter in the search entry no longer
    activates the default result to open a new window.
- id: gnome-96be479
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: 96be47933ffdc2c0645aae155ce1b2cf6b16593a
  half: seen
  fix: 45fb9698a5a99ef9af7dc2155d6b6766818d5197
  fault: _movingWindow is set after the base constructor has made the clones, so the moving window is
    no longer treated as sticky.
- id: gnome-a1d650c
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: a1d650ce2722fd154b047ce73fa23db205d823d2
  half: dropped
  fix: 41c91c7a3b7f186720a0a518ef2211cb744421f3
  fault: Each title change goes through tracked_window_changed, which removes the window from its ShellApp
    and adds it again, so the app can be stopped or destroyed and recreated, confusing users of it such
    as the Alt+Tab switcher.
- id: gnome-b0f0aac
  kind: clean
  repository: https://github.com/GNOME/gnome-shell
  commit: b0f0aace6b46212a6a0648337570c74be4057c2f
  half: seen
- id: gnome-c206ec6
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: c206ec693283a7205286730310eac3d7a9150e20
  half: dropped
  fix: e54aa588c1604b63e2f051e20c1ecb3e601beb5c
  fault: The touch handler compares the stored sprite with the pointer's sprite, not the event's, so a
    touch drag never moves or ends and its grab is never released.
- id: gnome-c449058
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: c449058d447c2588de81df2e2bd7a1ae98c4060f
  half: dropped
  fix: ae24b0247e90aba85366b7364f7061f4ce467dc5
  fault: The hotspot translation is set on the sprite actor, which is now itself the source that is cloned,
    so the offset is lost and the magnified cursor is shifted.
- id: gnome-c8bb45b
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: c8bb45b41c3a13ef161103f649aa18938e028a70
  half: dropped
  fix: 6b35468e89981a1da35e0c88f4cb32c3540989cf
  fault: Existing checks of verificationStatus do not know the new VERIFICATION_IN_PROGRESS state, so
    the login dialog's session menu button disappears after a wrong password (and the smartcard check
    likewise resets a verification in progress).
- id: gnome-cc60ce7
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: cc60ce7f946eab84cd248719f81d43c8f4ff90c0
  half: unseen
  fix: 7f476e051cce72ec92c8c041eef485f82108eb0f
  fault: bannerMarkup was a parameter that update() mapped to useBodyMarkup and is not a property, so
    passing it to set() leaves markup off for FDO notifications.
- id: gnome-ce89b15
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: ce89b15bb123dbb7d9ce314a37434c0d169aa2ce
  half: seen
  fix: 0a3c12f8d6c21906ae5c2b0677501a2897abdd83
  fault: The await also delays the update of the current input source, so code that needs it straight
    after activation finds it unset.
- id: gnome-d6779f3
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: d6779f34dac6c80e178a308314fe59884a65f383
  half: dropped
  fix: ff7f7887c025c0d68f51e679fe9f58299db4c1b0
  fault: The (sav) parameter is passed bare to activate_action, which requires it wrapped in an av, so
    the call is rejected and the Settings panel (as needed for enterprise Wi-Fi) never opens.
- id: gnome-dd694bf
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: dd694bf1ab1b84e2212d1276c2a7f29b627d5a5f
  half: dropped
  fix: fcdc63b33ae886e3628d0b127e3dd0dcecd981cc
  fault: Activating a toggle button by keyboard emits clicked but no longer toggles it.
- id: gnome-df84854
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: df84854d9073c457d79d7c2e6a5750428c52ff01
  half: unseen
  fix: e5d9a0fec869adbe610c46114afaede04f8c89e2
  fault: _findConflictingSession dereferences this._user, which is null when PAM picks the user (as with
    a smart card), so it throws and the session never starts.
- id: gnome-fdadbb7
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: fdadbb7a5a23d3efa26ab8be053c7d54715ec999
  half: seen
  fix: 352a572b22e8bde1fc45eb999b067a29c6939bad
  fault: A wiggle of zero duration now goes on in later microtasks, and there cancels a real wiggle that
    was started just after it.
- id: gnome-fec523f
  kind: regression
  repository: https://github.com/GNOME/gnome-shell
  commit: fec523f83fa6ee0b9059deb0883fd3113899442f
  half: dropped
  fix: e75a2ca146ddad1f586af196009592ee28db476c
  fault: state-set also fires when the bound enabled property changes from outside, so turning extensions
    off with the global switch makes the app disable each one for good.
- id: meson-0ce21ac
  kind: clean
  repository: https://github.com/mesonbuild/meson
  commit: 0ce21ac78a09e70735ba63e873ac8587a41af140
  half: unseen
- id: meson-1e50fe1
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 1e50fe1adb64b5b7dae8b73df1e5b6ca5f6f37bc
  half: seen
  fix: afb7e6dc3c00209b5398e70615009af6150239c9
  fault: The compiler may report the included file by its bare name, which the pattern does not match,
    so the dependency prefix is not detected.
- id: meson-1f4bb37
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 1f4bb37372e39003e1aa0e3ec5739fb04f495c4f
  half: dropped
  fix: 1b3263c893a67810119495cae27a77a03b569705
  fault: The generated CMake subproject stores its include directories as an array, so the new assertion
    that the value is one IncludeDirs fails on every call of include_directories().
- id: meson-237513d
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 237513dffd0c946e0a284f484aef553dc75b7572
  half: seen
  fix: 6cf312022f431008d2519e347b630b4ab2ce227c
  fault: CFLAGS for g-ir-scanner is overwritten with the rpath flags alone, so the flags from the environment
    are lost and its link step can fail.
- id: meson-30ab974
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 30ab9747ae03364ac2ccd4a8f508286c57ed54a5
  half: unseen
  fix: 2fbc7b5ce3aced483b196dd10ca9eee1713b7494
  fault: The prefix also matches a bare -Wl,-rpath whose path is the next argument, so a repeated flag
    is dropped and its directory reaches the linker as an input file.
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
  half: seen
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
- id: meson-57bf0c8
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 57bf0c857626cc71e715886d6d83e78ad5f6e31d
  half: unseen
  fix: d8ab3fb69631f85e7d6b87c3120621fbb63990e3
  fault: A Cargo subproject with its own meson.build still gets the CARGO_SUBDIR relaxation, so its subdir()
    calls are treated as Cargo workspace members and fail for ordinary directories.
- id: meson-6519dd4
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 6519dd498dd138fb98bced984e52964c89826fa1
  half: dropped
  fix: 97802a56f302d1d97578b4b0b743f0c74fc72980
  fault: A shared library() now counts as shared-only, so its dependencies leave Requires.private in the
    generated pkg-config file and users lose their cflags.
- id: meson-66f648d
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 66f648d0870286540511846f69a101e24dbe92c1
  half: dropped
  fix: 9c93a000a0867fcba92776a5adbfa4e8203936e3
  fault: os.mkdir is called on the default cache directory whenever link arguments are computed, so it
    raises FileExistsError once the directory exists, as on reconfiguring.
- id: meson-6835b6e
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 6835b6ed6ba7e0ad2d70c6c80a12b611766a7d06
  half: dropped
  fix: 38834792d164e0cba3f610e0ea11243048050ca7
  fault: b_lto and b_pgo are read though they may not be defined for the project's compilers, which raises
    KeyError.
- id: meson-6def03c
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 6def03c787407fc4ff95595abab15083e757275e
  half: dropped
  fix: b95ebf80b85fc8ed3ba2cf828d7b96f95894a29b
  fault: machine_info_can_run calls detect_cpu_family with no compilers, so a mips64 machine is now reported
    as mips and is judged unable to run mips64 binaries.
- id: meson-6ee583e
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 6ee583e119b432fee03f908547729d5da030397e
  half: unseen
  fix: c3d911e2f5d2118c92bc60ffcd3a5a8ff4f4a05e
  fault: The holder for meson.version() overrides version_compare with the old one-argument signature,
    so the new several-argument form is rejected on that string alone.
- id: meson-7851563
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 7851563c0b6a1351d999e873618e0bd8e366fe53
  half: seen
  fix: 54e32a5f0a646ce6b49652de9c92c3845e2bcaf5
  fault: An absolute path into the build folder now becomes a built File with an absolute name, which
    breaks the backend.
- id: meson-7b3169f
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 7b3169f464810dfed0daf3075a5a6e5ed91dbc9b
  half: dropped
  fix: 8a641cac5f7fd01c5e213c170c1babc18088369d
  fault: Internal dependencies can now hold unresolved BothLibraries objects, which pkgconfig.generate()
    does not handle when it walks such a dependency's libraries.
- id: meson-808d593
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 808d5934dd6c6a6c16f66e9dc51dae6e83e02cef
  half: dropped
  fix: 7c78c2b5a0314078bdabb998ead56925dc8b0fc0
  fault: sizeof() now returns a tuple but its caller in the cmake module was not updated, so the tuple's
    text is written as CMAKE_SIZEOF_VOID_P.
- id: meson-85a5aba
  kind: clean
  repository: https://github.com/mesonbuild/meson
  commit: 85a5abacfc4de902638d9e3f2ddc0d26ce9cc433
  half: seen
- id: meson-8dcc9d3
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: 8dcc9d3423762f9cf996af87b8a2c71c7111aa32
  half: dropped
  fix: ffa268596b8fecf14b543d4dbce95dae76e7aa12
  fault: For a pending option the changed flag is computed with == instead of !=, so a new value is reported
    as unchanged and may not be saved, while the same value is reported as changed.
- id: meson-a3d287c
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: a3d287c553b9598f010fe0755c5528ef62055e44
  half: dropped
  fix: 01368ffb293da009f3df139ebcdc5f9ac7557809
  fault: typed_kwargs fills every instruction set with an empty list, so the test for an absent keyword
    never skips and libraries with no sources are made for sets that were not asked for.
- id: meson-a6ddf25
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: a6ddf25634927e9ffc7af43edd897741815dcd4a
  half: dropped
  fix: 44c03a2bc3352dc91fa0fe3eef7de97aa749cb7b
  fault: Include directories are now added in one batch, not singly in reverse, which keeps the order
    of prepended -I flags but flips that of appended -isystem flags and changes which header is found.
- id: meson-aede231
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: aede231ef4db9fc00ecf1ce5878f94d939dc871f
  half: seen
  fix: 97c4e9dea6ccc7772651533dc2afaf0fa43aca84
  fault: Doctests get an empty list of objects, so they fail to link when the target has object files.
- id: meson-aee9415
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: aee941559c4b88a062e88186819a820c69c200ae
  half: dropped
  fix: a66cb97e8cd29e6d8c89232b8e3763677ad3825f
  fault: Proc-macro crates are now inherited by every target that links a Rust static library, C targets
    included, so cross builds try to link a build-machine library and fail.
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
- id: meson-c9aa4af
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: c9aa4aff66ebbbcd3eed3da8fbc3af0e0a8b90a2
  half: dropped
  fix: e9037e7b9ff81febbcef860dbfa785464ba3b457
  fault: The index refresh writes to the repository and is run with check_call, so meson dist fails on
    a read-only source tree.
- id: meson-cece1a7
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: cece1a7e9992a3bbcc35f90777ba22ba9d62b538
  half: seen
  fix: 944456b5f9b4428853f231368e2baea979042c46
  fault: system= is passed to the lld class, whose own constructor does not take it, so detecting lld
    raises TypeError.
- id: meson-db1fa70
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: db1fa702f3943c6e4fec142b2bf5468c89173993
  half: dropped
  fix: 1e19757899fe4388766d71244a2143016ca939ec
  fault: With the header included, has_function's fallback for compiler builtins reports iconv_open as
    present on MinGW, so iconv is taken to be in libc and the needed library is not linked.
- id: meson-e8c7157
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: e8c715786d85dcdbc367f3e379acae25a899c235
  half: seen
  fix: c614e5061c6cea0f5e19e8b6c74f16745d623444
  fault: An ExternalProgram among a command's arguments is now serialised by its path alone, so a script
    loses its interpreter.
- id: meson-e9e098b
  kind: clean
  repository: https://github.com/mesonbuild/meson
  commit: e9e098b73e116c865ae0e52bb29001740b23ba22
  half: unseen
- id: meson-f864690
  kind: regression
  repository: https://github.com/mesonbuild/meson
  commit: f864690f3a74ed4f751e9b6d9a8855ec16030c65
  half: seen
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
- id: mpv-0e7f9c3
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 0e7f9c39dca7864aa60947753bc5908d58cf08e5
  half: dropped
  fix: d87113fdc7b2e1989e327a6b590b68c8f3822717
  fault: FLT_MIN, the smallest positive float, is used as the lower bound in place of -FLT_MAX, so zero
    and negative values of float options are rejected.
- id: mpv-11b2004
  kind: clean
  repository: https://github.com/mpv-player/mpv
  commit: 11b2004b91fe08b9d314e4ac7e7aae3961792734
  half: seen
- id: mpv-233f1e4
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 233f1e46f67fef71d7a270f798f6a4e3198a1606
  half: dropped
  fix: 4ecf7293f5475220862477ab7fb6897998f7d073
  fault: If another seek replaces a queued chapter seek, last_chapter_flag stays set while last_chapter_seek
    becomes -2, so the chapter property becomes unavailable.
- id: mpv-36dd234
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 36dd2348a1e118b44fcccd3c664af7c5f960b6bb
  half: unseen
  fix: 5f75365f445e3de325ad0db81c5d9084f339cc6e
  fault: vf_vapoursynth reparents an option string and relied on m_config's destructor freeing it first,
    so the reversed order frees it twice and crashes when the filter is destroyed.
- id: mpv-440f35a
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 440f35a26db3fd9f25282bff0f06f4e86e8133c2
  half: dropped
  fix: 21e7c36349bd17612e6d1d67158bc885e9836b46
  fault: The path is escaped before it is normalized, so a '|' in the working directory enters the archive
    URL unescaped and the URL is split at the wrong place.
- id: mpv-468d34c
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 468d34c9bd5779271866b7a9c926c04878c4a2ca
  half: dropped
  fix: db22a4528ff4ca77253c0dbc80fb96908c8c48f1
  fault: Only draw_frame clears the wait flag, and while it is set no new frame is queued, so playback
    can hang for good.
- id: mpv-4ad68d9
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 4ad68d94523c3d101a5fd1d488a3d383a0a81587
  half: unseen
  fix: 6bbf44d842090b6d34b8893e575b7fa7cbc14b13
  fault: The second frame is now queued before the status is PLAYING, when handle_new_frame does not add
    to time_frame, so the first frame after a start, seek or loop is cut short in audio-sync mode.
- id: mpv-4f07607
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 4f07607888541e6eb40fc5c3a1edfeb84aacb0f7
  half: dropped
  fix: 63d71ba4ecf7322f24a96583933d451eee40013d
  fault: The volume and mute operations are waited on with no completion callback to signal the main loop,
    so waitop stalls until some unrelated event wakes it.
- id: mpv-533a684
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 533a6843811573a862de47b424fe5bf7ad71f85e
  half: dropped
  fix: c1406fa5ecae775809eaefb027588e9122451e50
  fault: The parser gives NULL for an invalid entry in --input-commands, and the new assignment dereferences
    it.
- id: mpv-6a365b2
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 6a365b258ac77d7e4759e0ae14ccc9e882c4c86f
  half: dropped
  fix: fc43faa02620cdd911a9baf2247d4306a0dc5e7a
  fault: Directories and playlists leave play_current_file before the new deletion point, so their watch-later
    redirect entries are never removed and later runs resume from the wrong place.
- id: mpv-7a7d871
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 7a7d871d0a6e19f5e25190709b0fe6370460d846
  half: dropped
  fix: b7e8fe949d28135b05228e53ccd4268a5705afc2
  fault: The done callback frees the struct that holds info_done, and the dispatch loop then reads it.
- id: mpv-813c112
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 813c1123299a284261caccc035ef27a2ddcb5d24
  half: dropped
  fix: 39e5d29879c7206af6e2ae4c5cbc6112686614de
  fault: Without the playloop call nothing rechecks force-window once loading has finished, so no window
    is ever created when the video track, such as cover art, fails to load.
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
- id: mpv-940ab99
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 940ab990558a017e45cca3daa91f65ecff170c38
  half: dropped
  fix: b3e6506d10ec24cc567b63917df9f71102dde39c
  fault: The frame-step responders are registered as mbtn_mid without the _down suffix, so they are never
    looked up and frame stepping from the skip buttons stops working.
- id: mpv-9b1d47e
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 9b1d47ece11da8625591bb5817bbad622485074b
  half: dropped
  fix: c66204b69ba201cf6611daae7e515442eed4b9cd
  fault: A hardware frame's fmt now describes the software format, so code that tests its HWACCEL flag,
    such as the screenshot's, no longer sees a hardware frame.
- id: mpv-9d32d62
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: 9d32d62b6154784a4e38dcb0ff50b8331e9169bf
  half: unseen
  fix: e822207ab4f860c062fce78ba75c5d32290f4163
  fault: The dump-cache command still marks its time arguments with the old .min sentinel instead of the
    new flag, so it no longer accepts "no".
- id: mpv-a173b47
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: a173b477487d7bb7e6d20fd3d8f5d2ee4e0504a6
  half: dropped
  fix: f049a1e91c840754159dc86eb5b19ea15d311a75
  fault: Any plus or minus after the leading sign is now rejected, so times in scientific notation such
    as 1e-3 no longer parse.
- id: mpv-a6024b5
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: a6024b562a0308a8af04f3d6617b0811d5790840
  half: seen
  fix: 3600c716ea240a78cd75bbff6765b78a88171ded
  fault: In select mode id may be nil, and Ctrl+L still indexes log_buffers with it, which crashes the
    script.
- id: mpv-bbac628
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: bbac628a1b01261766459c6556e36d2443a42534
  half: dropped
  fix: e2f219952297691503d685f2b8fc50283592f3f7
  fault: The call in mp_initialize that runs all update handlers now only queues them until the playloop,
    so startup goes on without their effects, breaking hooks and force-window handling.
- id: mpv-bc0c148
  kind: clean
  repository: https://github.com/mpv-player/mpv
  commit: bc0c148d62993411a146bd70b2337b1e38c534ba
  half: seen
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
  half: seen
  fix: 68387ea859d20bc3313cdbbe49ca2f25aa54b935
  fault: When preemption is signalled during recovery, the retry time is not recorded, so recovery restarts
    at once and may never finish.
- id: mpv-de4004c
  kind: clean
  repository: https://github.com/mpv-player/mpv
  commit: de4004c61d4b649f3e6d51bed93266d90b13ddf1
  half: unseen
- id: mpv-df75888
  kind: regression
  repository: https://github.com/mpv-player/mpv
  commit: df758880e26ccdb084e2ad9dd33d8c1835ac4a3f
  half: dropped
  fix: 084a8782e39a80291817593c50f68633a2ab8ef0
  fault: --no-config is implemented as an empty config directory, so removing the override makes cache
    and watch-later state be found and used even under --no-config.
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
- id: ovs-07c2722
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: 07c27226ee96a3715126c50e1dbf6d8a1886b305
  half: dropped
  fix: 469e98e16db1a67765bffd23d62c47b69dfa73cd
  fault: The retained initial change set lacks columns that a later client's condition adds to the shared
    monitor, so evaluating that condition reads past the stored row data and can crash the server.
- id: ovs-0d9dc8e
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: 0d9dc8e9ca4a67b1c89d0f7e8af7bde39958c2c8
  half: seen
  fix: 7f33eed25a81d9c003833b98e71afa19d8728a01
  fault: dpif_execute_helper_cb builds a dpif_execute without setting the new upcall_pid, so the kernel
    gets an uninitialised PID.
- id: ovs-14b2b0a
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: 14b2b0aad7ae9254bad8b8c2cc9d5386065ab42f
  half: unseen
  fix: bcacd805fefa776d4943190d5b1c19238b3dcf75
  fault: Probe intervals are not updated when the election timer changes through an installed snapshot
    (raft_get_election_timer_from_log), so connections keep probing at the old interval.
- id: ovs-1724a29
  kind: clean
  repository: https://github.com/openvswitch/ovs
  commit: 1724a293d0509200d050ac179694358b2036e36b
  half: seen
- id: ovs-180ab2f
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: 180ab2fd635e03ffab5381bb1c22dda3f13aea7c
  half: dropped
  fix: 464bc6f9c4c9a119693f2e69104b2dc83c5969d8
  fault: The new missed_dumps field is not initialized in ukey_create__, so a garbage count can get a
    valid flow deleted on its first missed dump.
- id: ovs-19cffe3
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: 19cffe30cfdad6f3a0fcc57069d6fb005233ee92
  half: dropped
  fix: 4d25656a231b86455b1c10b737343fcfa72052d6
  fault: Unlike netdev_get_speed, the locked helper leaves its outputs unset on error, and the HTB and
    HFSC callers ignore the error and derive the maximum rate from an uninitialized speed.
- id: ovs-317b1bf
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: 317b1bfd7dd315e241c158e6d4095002ff391ee3
  half: dropped
  fix: 6e13565dd32fb2cf5517f51ca06956e2052c4bba
  fault: One transaction larger than the database now empties the whole history, so monitors send a zero
    last transaction id and clients download the whole database on reconnect.
- id: ovs-355fef6
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: 355fef6f2ccbcf78797b938421cb4cef9b59af13
  half: dropped
  fix: 88e3ae5d6f7370acbf1d9d60c1a06e4132e4e532
  fault: ctx->conntracked is only set when thawing after recirculation, so ct_clear is now skipped for
    packets that arrive from the datapath already tracked and their conntrack state stays.
- id: ovs-4c0e1a1
  kind: clean
  repository: https://github.com/openvswitch/ovs
  commit: 4c0e1a1d702a357b5e48605432a715ffbb5dff71
  half: unseen
- id: ovs-53a540e
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: 53a540e5311c836b58c7b27a1afb68b6f52bdb75
  half: dropped
  fix: 4628be9ff8014a2678b68fefcea3104cc334233f
  fault: Aborting first changes the state of an incomplete transaction, so destroy no longer removes it
    from outstanding_txns and ovsdb_idl_destroy then uses the freed transaction.
- id: ovs-803ed12
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: 803ed12e31b0377c37d7aa8c94b3b92f2081e349
  half: unseen
  fix: 02aebad3fba6c4be3766ce91ee9029208f1f423e
  fault: dpif_netdev_execute keeps its own pointer to the packet in the batch, so freeing the original
    fragment causes a use-after-free on a PACKET_OUT of IP fragments through conntrack.
- id: ovs-91e1ff5
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: 91e1ff5dde396fbcc8623ac0726066e970e6de15
  half: unseen
  fix: 02f31a1262fccab21d6ef2726a8ac877a07a7e06
  fault: A row inserted and deleted in the same IDL run is now never reparsed, so its tracked record shows
    empty references to rows inserted in that run and clients crash on the null reference.
- id: ovs-9a2169a
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: 9a2169a3f7bbe64780a6c9f17532694418a4bd01
  half: dropped
  fix: d71ee9ed43fed156f0421fb9ff91f835715ced6f
  fault: The old and new intervals are swapped when next_rebalance is recomputed, so shortening the interval
    delays the next rebalance and lengthening it brings it forward.
- id: ovs-aea4734
  kind: clean
  repository: https://github.com/openvswitch/ovs
  commit: aea4734299d802ebaabecdf891e24028d0891137
  half: seen
- id: ovs-cb0cbff
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: cb0cbffbe8fb949a0dc7f1d14782655aae566d61
  half: dropped
  fix: 5603b869a8eca9bb8be39fb5f30f59297c8be826
  fault: The IPv6 header pointer is taken from l4_off instead of l3_off, so the pseudo-header checksum
    of offloaded IPv6 UDP packets is wrong.
- id: ovs-d000ff1
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: d000ff1cd56477b91fdce273c4784fca3be9acae
  half: seen
  fix: f7711efc9d87fa6ca740082681f2bc37c776e8f7
  fault: Two JSON objects are made before the check that leaves the loop, and leak when it does.
- id: ovs-edc2055
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: edc2055a2bf73258d5731a8f8853397190348b04
  half: dropped
  fix: 8508a57228560e154963c542823d36d8098e6610
  fault: The block id is now fetched before the one-time probe for block support on which it depends,
    so the first device initialised gets its qdisc with block id 0 even if it is a bond.
- id: ovs-feed7f6
  kind: regression
  repository: https://github.com/openvswitch/ovs
  commit: feed7f6775056b3dd55249596a7e587bc9c5fd4a
  half: dropped
  fix: 49a249fb28d2cd9590e383a41cb1b94b6ab7d23b
  fault: Every set_field action resets the mirror context, even on registers and other metadata, so packets
    that were not modified are mirrored more than once.
- id: sway-1e00317
  kind: regression
  repository: https://github.com/swaywm/sway
  commit: 1e0031781fc9283db7096aba34deca5503c2ab91
  half: dropped
  fix: 3f327b3db0c1fc6985c0ed3231e1bd6296584dad
  fault: Replacing wlr_scene_output_commit loses its early return when there is no damage and no frame
    is needed, so a frame is committed on every refresh and the repaint loop never goes idle.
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
  half: seen
- id: sway-37d7bc6
  kind: regression
  repository: https://github.com/swaywm/sway
  commit: 37d7bc69986f0c22eef629d5e0446f22800fa515
  half: unseen
  fix: e4909ab4a3514d9b3bfb01473cd3cd1704c8cd05
  fault: view_is_visible is false for a view being destroyed, so a closing view counts as hidden and its
    buffer is not saved, and the background flickers through before its neighbours resize.
- id: sway-40e1dcd
  kind: regression
  repository: https://github.com/swaywm/sway
  commit: 40e1dcd29f1950236e184bd653ee5ede55d8202b
  half: dropped
  fix: e4870d84a204213b7dbf4d445ae07e2b9c84c7b1
  fault: Callers measure text with cairo_create(NULL), a context that is always in an error state, so
    the new status check makes get_text_size bail out without a size and text such as titles is no longer
    drawn.
- id: sway-4c3c060
  kind: regression
  repository: https://github.com/swaywm/sway
  commit: 4c3c0602116c12c2821e1e505e7248b3c642b4ca
  half: seen
  fix: c5ba7f23a50cd43d39fbb45274484abbcaa4e157
  fault: Making a keyboard the seat's active one moved into the layout function, which is skipped for
    virtual keyboards.
- id: sway-4e38f93
  kind: regression
  repository: https://github.com/swaywm/sway
  commit: 4e38f93f367dfb7f1ec66060e6262b806cecf3a7
  half: unseen
  fix: ae7c1b139a3c71d3e11fe2477d8b21c36de6770e
  fault: For outputs without adaptive sync support the search no longer clears the adaptive sync state
    that queue_output_config has already set, so configuring adaptive_sync on such an output makes its
    whole configuration fail.
- id: sway-7e7994d
  kind: clean
  repository: https://github.com/swaywm/sway
  commit: 7e7994dbb2a2c04f55b3c74eb61577c51e9a43ae
  half: seen
- id: sway-842609d
  kind: regression
  repository: https://github.com/swaywm/sway
  commit: 842609da6432c054c19c8d10f1660085653daa64
  half: dropped
  fix: 1b27e8c8fdc413a061e8b003bcabfb7b789c6a90
  fault: Activation tokens with no seat are now dropped, though clients may leave the seat out, so their
    requests no longer mark the window urgent or focus it.
- id: sway-8fecf3a
  kind: regression
  repository: https://github.com/swaywm/sway
  commit: 8fecf3aa8c0cdff23a75a5f20b4a3423a43e9bc5
  half: dropped
  fix: 88c7b4a7ebe281ee771e3a1bfd8968046918a01a
  fault: Floating containers are now arranged after the fullscreen one, which reparents a fullscreen child
    of a floating container out of the fullscreen layer and leaves a black screen.
- id: sway-c2d6aff
  kind: regression
  repository: https://github.com/swaywm/sway
  commit: c2d6aff64c1e265c8f1d95b780b54193defae18a
  half: dropped
  fix: a25645a5a6e205fccee1ca5abc00f8ee31b3bf44
  fault: The title bar height is subtracted from height inside the loop over children, so it accumulates
    and each later child of a tabbed or stacked container is drawn shorter.
- id: sway-e1b268a
  kind: regression
  repository: https://github.com/swaywm/sway
  commit: e1b268af98edeb09e570e8855ef64f0719cbafe2
  half: dropped
  fix: 1ade0ce753dc5f588584f444ce80d27c3b1e4300
  fault: Configuring a keyboard no longer makes it active on a seat that has none, so after all keyboards
    are removed and one is added the focused client gets key events with no enter event.
- id: sway-eb8acfd
  kind: regression
  repository: https://github.com/swaywm/sway
  commit: eb8acfd7b1cd0eeab75fe699e6aa0751150e80a2
  half: seen
  fix: c2f08075ec00632293bbc63582c7f3ffd75441af
  fault: view_send_frame_done now goes through a function that skips surfaces that are not visible, so
    a view that is not yet mapped gets no frame event.
- id: sway-ece6a1d
  kind: regression
  repository: https://github.com/swaywm/sway
  commit: ece6a1d408456ade74c88dee7d4b9e0491f0bdaf
  half: dropped
  fix: abb959602f063c4c4799456ff38f6b5aeb9b18f0
  fault: workspace_add_tiling now wraps each container in the default layout and workspace_unwrap_children
    still calls it per child, so with workspace_layout tabbed, moving T[a b] to an empty workspace gives
    T[T[a] T[b]].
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

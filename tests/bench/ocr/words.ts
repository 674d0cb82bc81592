// What the pages of known text say. The held-out scenes share no list with the others.
const split = (text: string) => text.trim().split(/\s*[|\n]\s*/);

export const TUNING = split(`
Save | Save As | Delete | Deleted | Pay | Play | Cancel | OK | Open Recent | Sign in | Sign out | Add to cart | Undo
Preferences | Zoom 100% | Page 3 of 12 | Inbox (24) | Reply all | Forward | Mark as read | New folder | Rename | Quit
Download | Upload files | Privacy policy | Try again | Next | Previous | Total: $48.20 | user@example.org | Wi-Fi | No
Bluetooth | Keyboard shortcuts | Check for updates | report_2031.pdf | 14:05 | Apply | Close tab | Help | Yes | 7 | Go
Insert row | Clear history | Full screen | Volume | Mute | Export CSV | Don't save | Install | Library | more | 512 MB`);

export const HELD_OUT = split(`
Print | Print preview | Remove | Removed | Send | Spend | Back | Done | Create account | Log in | Log out | Checkout
Redo | Settings | Brightness 80% | Step 2 of 5 | Drafts (17) | Archive | Move to trash | Duplicate | Properties | Exit
Subscribe | Share link | Terms of use | Reload | Continue | Skip | Balance: $93.75 | admin@example.net | Network | Off
Notifications | Select all | Find and replace | notes_0419.txt | 09:38 | Accept | Decline | About | On | 4 | Up
Merge cells | Empty bin | Split view | Microphone | Pause | Import JSON | Can't connect | Update | History | less`);

export const TURKISH_TUNING = split(`
Kaydet | Farklı kaydet | İptal | Giriş yap | Çıkış | Şifre | Ödeme | Değiştir | Yazdır | Görünüm | Düzenle | Yardım
Sık kullanılanlar | İndirilenler | Aç | Kapat | Geri dön | Üye ol | Bağlantı ayarları | Işık | Seçenekler | Gönder`);

export const TURKISH_HELD_OUT = split(`
Sil | Yeniden adlandır | İleri | Oturumu aç | Çöp kutusu | Şimdi güncelle | Önizleme | Doğrula | Paylaş | Araçlar
Sepete ekle | İletişim | Yükle | Vazgeç | Başlat | Ürünler | Gizlilik sözleşmesi | Isı | Bölge ve dil | Yapıştır`);

export const PROSE_TUNING = split(`
The harbour office opens at seven, and the first ferry leaves twenty minutes later if the fog has lifted.
Passengers with bicycles should wait by the yellow gate, where a member of the crew will check each ticket.
In winter the timetable is shorter: four crossings on weekdays, three on Saturday, and only one on Sunday.
A return fare costs 18.50 for adults; children under twelve travel free when they are with a parent.
If a sailing is cancelled, you may either take the next boat or ask for your money back within 30 days.
Dogs are welcome on the upper deck (on a lead), but they may not enter the cafe or the quiet lounge.`);

export const PROSE_HELD_OUT = split(`
Before you plant anything, watch the garden for a week and note which corners get the morning sun.
Heavy clay holds water long after rain, so dig in plenty of compost and avoid walking on the beds.
Beans and peas climb quickly: give them canes of about 180 cm, tied firmly together near the top.
Most seedlings can go outside in May; until then, keep them on a bright shelf away from the radiator.
When the leaves turn yellow, lift the onions and let them dry for 10 days in an airy shed or porch.
Slugs do their worst at night (after a shower), and a ring of grit is often enough to stop them.`);

export const SHELL_TUNING = split(`
total 48 | drwxr-xr-x 2 root root 4096 Mar 14 09:26 backups | Reading package lists... Done | make: Nothing to be done
error: cannot find module "parser" | Do you want to continue? [Y/n] | 3 files changed, 27 insertions(+) | Build finished
Connection closed by remote host | Press any key to exit | warning: unused variable count | All 16 tests passed`);

export const SHELL_HELD_OUT = split(`
Filesystem Size Used Avail | Cloning into project... | Permission denied | Your branch is up to date | Server started
fatal: not a git repository | Overwrite existing file? [y/N] | 5 packages can be upgraded | Listening on port 8080
No such file or directory | Enter your choice | Backup complete in 42 seconds`);

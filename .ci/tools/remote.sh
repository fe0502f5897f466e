# For the SSH and cloud tests: a real sshd, a minimal host's tools, LFS, cloud-init's schema validator, and moto in place of EC2.
apt_install openssh-server openssh-client rsync busybox git-lfs cloud-init python3-venv
mkdir -p /run/sshd
if [ ! -x "$TOOLS/bin/moto_server" ]; then
  python3 -m venv "$TOOLS/moto"
  "$TOOLS/moto/bin/pip" install --quiet 'moto[ec2]==5.2.7' flask flask-cors
  ln -sf "$TOOLS/moto/bin/moto_server" "$TOOLS/bin/moto_server"
fi

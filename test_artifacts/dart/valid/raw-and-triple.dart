final a = [r'D:\', r'${'];
final b = '''it's "open" (
''';
final glob = 'img/*/logo.png';

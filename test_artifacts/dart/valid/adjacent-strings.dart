final text = '$name} (' "it's $count]";
final raw = r'''D:\''';
